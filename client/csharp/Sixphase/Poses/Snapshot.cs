namespace Sixphase;

/// <summary>
/// A pose, taken after animation and before foot IK. Each span has one element for each bone, or
/// none.
/// </summary>
public ref struct Snapshot
{
    /// <summary>Seconds of the game's clock.</summary>
    public double Time { get; set; }

    /// <summary>The bones' places in component space.</summary>
    public ReadOnlySpan<Vector3> Positions { get; set; }

    /// <summary>Their rotations, which only points with an offset need.</summary>
    public ReadOnlySpan<Quaternion> Rotations { get; set; }

    /// <summary>Their scales, which only points with an offset need.</summary>
    public ReadOnlySpan<Vector3> Scales { get; set; }

    /// <summary>
    /// Any superset of the required bones, in any order and letter case. By default those of
    /// <see cref="Character.GetRequiredBones"/> in their order, which is the cheapest.
    /// </summary>
    public ReadOnlySpan<string> BoneNames { get; set; }

    /// <summary>Where the character is. By default at the origin, at scale 1.</summary>
    public ComponentTransform? Component { get; set; }

    /// <summary>
    /// The play rate that led to this pose, below 0 if backwards. With 0, no ground speed is
    /// measured.
    /// </summary>
    public float AppliedRate { get; set; }

    /// <summary>What the game's movement code knows.</summary>
    public Footing Footing { get; set; }

    internal readonly void CheckLengths()
    {
        CheckLength(Rotations.Length, nameof(Rotations));
        CheckLength(Scales.Length, nameof(Scales));
        CheckLength(BoneNames.Length, nameof(BoneNames));
    }

    private readonly void CheckLength(int length, string what)
    {
        if (length != 0 && length != Positions.Length)
        {
            throw new ArgumentException(
                $"There are {length} for {Positions.Length} positions; give as many, or none.",
                what);
        }
    }
}
