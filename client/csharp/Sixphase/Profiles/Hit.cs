namespace Sixphase;

/// <summary>
/// The time in which a region can do harm, in seconds into its action at play rate 1.
/// </summary>
public sealed class Hit(string region, float open, float close) : IArgument<sp_hit>
{
    /// <summary>The region that strikes.</summary>
    public string Region { get; set; } = region;

    /// <summary>When its window opens.</summary>
    public float Open { get; set; } = open;

    /// <summary>When its window closes.</summary>
    public float Close { get; set; } = close;

    /// <summary>The striking point's top speed, in body heights a second.</summary>
    public float Strength { get; set; }

    unsafe sp_hit IArgument<sp_hit>.ToNative(Scratch scratch) => new()
    {
        size = (uint)sizeof(sp_hit),
        strength = Strength,
        region = scratch.Text(Region, nameof(Region)),
        open = Open,
        close = Close,
    };
}
