namespace Sixphase;

/// <summary>A foot landed or lifted.</summary>
public readonly struct Footfall
{
    private readonly sp_footfall _native;

    internal Footfall(in sp_footfall native, string foot) =>
        (_native, Foot) = (native, foot);

    /// <summary>The foot's name.</summary>
    public string Foot { get; }

    /// <summary>When it happened, between snapshots if need be.</summary>
    public double Time => _native.time;

    /// <summary>The time of the snapshot that showed it.</summary>
    public double DetectedAt => _native.detected_at;

    /// <summary>Where, in world space.</summary>
    public Double3 Position => _native.position;

    /// <summary>Whether it landed, or lifted.</summary>
    public bool Down => _native.down != 0;

    /// <summary>How it did.</summary>
    public FootfallKind Kind => _native.kind;

    /// <summary>Its fastest descent, in body heights a second, or 0 if it lifted.</summary>
    public float Strength => _native.strength;
}

/// <summary>How a foot landed or lifted.</summary>
public enum FootfallKind
{
    /// <summary>It left the ground.</summary>
    Lift = 0,

    /// <summary>It came down from a stride.</summary>
    Step = 1,

    /// <summary>It had hardly risen, and has not gone far.</summary>
    Shuffle = 2,

    /// <summary>It came down from a jump or a fall.</summary>
    Landing = 3,
}
