namespace Sixphase;

/// <summary>
/// A hit's window opened or closed. Each that opens closes exactly once, whatever happens.
/// </summary>
public readonly struct HitWindow
{
    private readonly sp_hit_window _native;

    internal HitWindow(in sp_hit_window native, string region, string context) =>
        (_native, Region, Context) = (native, region, context);

    /// <summary>The part of the body that strikes.</summary>
    public string Region { get; }

    /// <summary>The action's name.</summary>
    public string Context { get; }

    /// <summary>The id that this play was started with.</summary>
    public ulong Montage => _native.montage;

    /// <summary>When it happened, between snapshots if need be.</summary>
    public double Time => _native.time;

    /// <summary>Whether it opened, or closed.</summary>
    public bool Open => _native.open != 0;

    /// <summary>It closed early, since the play was stopped or lost its region.</summary>
    public bool CutShort => _native.cut_short != 0;

    /// <summary>Its number in the action, from 1, in the order in which they open.</summary>
    public int Hit => (int)_native.hit;

    /// <summary>A loop's lap, from 0.</summary>
    public int Lap => (int)_native.lap;

    /// <summary>Where the striking point is at that time, in world space.</summary>
    public Double3 Position => _native.position;

    /// <summary>
    /// Where that is going, in world space and of unit length. It is zero if the point stands
    /// still, or the play has only begun.
    /// </summary>
    public Vector3 Direction => _native.direction;

    /// <summary>Its top speed, in body heights a second at this play's rate.</summary>
    public float Strength => _native.strength;
}
