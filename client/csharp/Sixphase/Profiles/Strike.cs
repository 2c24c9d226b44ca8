namespace Sixphase;

/// <summary>A stroke to foretell, in seconds into its action at play rate 1.</summary>
public sealed class Strike(string region, float start, float peak, float end)
    : IArgument<sp_strike>
{
    /// <summary>The region that strikes.</summary>
    public string Region { get; set; } = region;

    /// <summary>When it gathers speed.</summary>
    public float Start { get; set; } = start;

    /// <summary>When it is fastest.</summary>
    public float Peak { get; set; } = peak;

    /// <summary>When it brakes.</summary>
    public float End { get; set; } = end;

    /// <summary>Its top speed, in body heights a second.</summary>
    public float Strength { get; set; }

    unsafe sp_strike IArgument<sp_strike>.ToNative(Scratch scratch) => new()
    {
        size = (uint)sizeof(sp_strike),
        region = scratch.Text(Region, nameof(Region)),
        start = Start,
        peak = Peak,
        end = End,
        strength = Strength,
    };
}
