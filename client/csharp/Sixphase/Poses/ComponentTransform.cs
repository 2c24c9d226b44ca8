namespace Sixphase;

/// <summary>
/// The component, a character's mesh, in the world. On a moving platform, give it relative to the
/// platform.
/// </summary>
public struct ComponentTransform
{
    /// <summary>At the origin, not turned, and at scale 1.</summary>
    public static ComponentTransform Identity =>
        new() { Rotation = Quaternion.Identity, Scale = Vector3.One };

    /// <summary>Its place in the world.</summary>
    public Double3 Position { get; set; }

    /// <summary>Its rotation. All zero means none.</summary>
    public Quaternion Rotation { get; set; }

    /// <summary>Its scale, which is read as the character's size. All zero means 1.</summary>
    public Vector3 Scale { get; set; }

    internal readonly sp_component ToNative()
    {
        Quaternion turn = Rotation == default ? Quaternion.Identity : Rotation;
        return new sp_component
        {
            position = Position,
            rotation = new Double4 { x = turn.X, y = turn.Y, z = turn.Z, w = turn.W },
            scale = new Double3(Scale == default ? Vector3.One : Scale),
        };
    }
}
