namespace Sixphase;

/// <summary>
/// How the SDK reads a character's pose by itself. The members run only inside
/// <see cref="Character.BindPoseSource"/> and <see cref="Character.BonesFinal"/>, and must not call
/// that client. If one throws, so does that call, and it changes nothing.
/// </summary>
public interface IPoseSource
{
    /// <inheritdoc cref="Snapshot.Time"/>
    double Time { get; }

    /// <inheritdoc cref="Snapshot.AppliedRate"/>
    float AppliedRate { get; }

    /// <inheritdoc cref="Snapshot.Footing"/>
    Footing Footing { get; }

    /// <summary>Where the character is.</summary>
    ComponentTransform Component { get; }

    /// <summary>
    /// The engine's index of a bone, or -1. It is asked once for each, when binding.
    /// </summary>
    int FindBone(string name);

    /// <summary>
    /// Fills a bone, which starts as the identity. Returns false if it is absent now.
    /// </summary>
    bool TryReadBone(int index, ref BoneTransform bone);
}
