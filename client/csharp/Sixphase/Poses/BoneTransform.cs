namespace Sixphase;

/// <summary>A bone in component space.</summary>
public struct BoneTransform
{
    /// <summary>At the origin, not turned, and at scale 1.</summary>
    public static BoneTransform Identity =>
        new() { Rotation = Quaternion.Identity, Scale = Vector3.One };

    /// <summary>Its place.</summary>
    public Vector3 Position { get; set; }

    /// <summary>Its rotation, which only points with an offset need.</summary>
    public Quaternion Rotation { get; set; }

    /// <summary>Its scale, which only points with an offset need.</summary>
    public Vector3 Scale { get; set; }

    internal readonly sp_bone ToNative() =>
        new() { position = Position, rotation = Rotation, scale = Scale };
}
