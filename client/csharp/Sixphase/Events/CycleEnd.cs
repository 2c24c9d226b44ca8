namespace Sixphase;

/// <summary>Every cycle that began ends with exactly one of these.</summary>
public readonly struct CycleEnd
{
    private readonly sp_cycle_end _native;

    internal CycleEnd(in sp_cycle_end native, string region, string context) =>
        (_native, Region, Context) = (native, region, context);

    /// <summary>The part of the body.</summary>
    public string Region { get; }

    /// <summary>The action that has taken the region over, or "".</summary>
    public string Context { get; }

    /// <summary>The id that this play was started with.</summary>
    public ulong Montage => _native.montage;

    /// <summary>When it ended.</summary>
    public double Time => _native.time;

    /// <summary>Why it ended.</summary>
    public EndReason Reason => _native.reason;

    /// <summary>Counted from 1 for each region.</summary>
    public int Cycle => (int)_native.cycle;

    /// <summary>The fastest stroke outside blends, or 0 if none peaked.</summary>
    public int MainStroke => (int)_native.main_stroke;

    /// <summary>When that stroke peaked.</summary>
    public double MainPeakTime => _native.main_peak_time;

    /// <summary>Its top speed, in body heights a second.</summary>
    public float MainStrength => _native.main_strength;
}

/// <summary>Why a cycle ended.</summary>
public enum EndReason
{
    /// <summary>The region stayed at rest.</summary>
    Settled = 1,

    /// <summary>Another action took the region over.</summary>
    NewAction = 2,

    /// <summary>Its action was stopped early.</summary>
    Cancelled = 3,

    /// <summary>Its action closed, and the profile analyzes only during one.</summary>
    WindowClosed = 4,

    /// <summary>The character was reset, or opened again.</summary>
    Reset = 5,

    /// <summary>The character was closed.</summary>
    Closed = 6,

    /// <summary>Its world changed hands.</summary>
    Disconnected = 7,
}
