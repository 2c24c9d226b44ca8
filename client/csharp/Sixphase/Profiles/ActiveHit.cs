namespace Sixphase;

/// <summary>A pinned hit, as <see cref="SixphaseClient.HitsAt"/> finds it.</summary>
public readonly struct ActiveHit
{
    private readonly sp_active_hit _native;

    internal ActiveHit(in sp_active_hit native, string region) =>
        (_native, Region) = (native, region);

    /// <summary>The region that strikes.</summary>
    public string Region { get; }

    /// <summary>Its number in the action, from 1, in the order in which they open.</summary>
    public int Hit => (int)_native.hit;

    /// <summary>Seconds into the action at which it opens.</summary>
    public float Open => _native.open;

    /// <summary>Seconds into the action at which it closes.</summary>
    public float Close => _native.close;

    /// <summary>The striking point's top speed, in body heights a second.</summary>
    public float Strength => _native.strength;
}
