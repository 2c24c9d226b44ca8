namespace Sixphase;

/// <summary>A point that moves with a bone.</summary>
public sealed class BonePoint(string bone) : IArgument<sp_point>
{
    /// <summary>The bone's name.</summary>
    public string Bone { get; set; } = bone;

    /// <summary>Its place in the bone's space, such as the tip of a sword.</summary>
    public Vector3 Offset { get; set; }

    /// <summary>Its share in a region's mean. By default 1.</summary>
    public float Weight { get; set; }

    unsafe sp_point IArgument<sp_point>.ToNative(Scratch scratch) => new()
    {
        bone = scratch.Text(Bone, nameof(Bone)),
        offset = Offset,
        weight = Weight,
    };
}
