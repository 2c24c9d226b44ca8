namespace Sixphase;

/// <summary>
/// Where to show a foot of one snapshot, so that it does not slide. Turn the foot about its last
/// point, and then move it by the offset.
/// </summary>
public readonly struct FootOffset
{
    private readonly sp_foot_offset _native;

    internal FootOffset(in sp_foot_offset native, string foot) =>
        (_native, Foot) = (native, foot);

    /// <summary>The foot's name.</summary>
    public string Foot { get; }

    /// <summary>Its place among the profile's feet.</summary>
    public int Index => (int)_native.index;

    /// <summary>The time of that snapshot.</summary>
    public double Time => _native.time;

    /// <summary>In component space.</summary>
    public Vector3 Offset => _native.offset;

    /// <summary>About the up axis of component space.</summary>
    public Quaternion Turn => _native.turn;

    /// <summary>It is held to the ground. Apply the offset either way.</summary>
    public bool Planted => _native.planted != 0;
}
