namespace Sixphase;

/// <summary>
/// A strike that a known action is about to make. It replaces any earlier forecast with the same
/// character, montage, context, region and strike.
/// </summary>
public readonly struct Forecast
{
    private readonly sp_forecast _native;

    internal Forecast(in sp_forecast native, string region, string context) =>
        (_native, Region, Context) = (native, region, context);

    /// <summary>The part of the body.</summary>
    public string Region { get; }

    /// <summary>The action's name.</summary>
    public string Context { get; }

    /// <summary>The id that this play was started with.</summary>
    public ulong Montage => _native.montage;

    /// <summary>Counted from 1 for each region, in the action's order.</summary>
    public int Strike => (int)_native.strike;

    /// <summary>When <see cref="Stage.Accelerate"/> will come.</summary>
    public double StrokeStart => _native.stroke_start;

    /// <summary>When <see cref="Stage.Peak"/> will come.</summary>
    public double PeakTime => _native.peak_time;

    /// <summary>When <see cref="Stage.Brake"/> will come.</summary>
    public double StrokeEnd => _native.stroke_end;

    /// <summary>Body heights a second, at this play's rate.</summary>
    public float Strength => _native.strength;

    /// <summary>Seconds by which earlier plays differed, or 0 if it is pinned.</summary>
    public float Spread => _native.spread;

    /// <summary>The play was paused or cut short, so it will not come as foretold.</summary>
    public bool Withdrawn => _native.withdrawn != 0;
}
