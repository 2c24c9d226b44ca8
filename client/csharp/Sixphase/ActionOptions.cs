namespace Sixphase;

/// <summary>What an action or a montage plays, and how. Zero is each default.</summary>
public struct ActionOptions
{
    /// <summary>A play of the action with this name.</summary>
    public ActionOptions(string context) => Context = context;

    /// <summary>
    /// The animation's name, which its events carry. One with none is not learned.
    /// </summary>
    public string? Context { get; set; }

    /// <summary>The regions that it takes over. By default all.</summary>
    public IReadOnlyList<string>? Regions { get; set; }

    /// <summary>The rate at which it starts. By default 1.</summary>
    public float PlayRate { get; set; }

    /// <summary>Seconds in which the motion is the blend's, and not the action's.</summary>
    public float BlendIn { get; set; }

    /// <summary>Seconds into the action at which this play starts.</summary>
    public float Position { get; set; }

    /// <summary>If it loops, the seconds of one lap at rate 1: at least 0.05.</summary>
    public float LoopLength { get; set; }

    /// <summary>It does not close by itself, as in a charged attack. A loop never does.</summary>
    public bool HoldOpen { get; set; }

    internal readonly unsafe sp_action ToNative(Scratch scratch) => new()
    {
        size = (uint)sizeof(sp_action),
        flags = SP_ACTION_HOLD_OPEN.If(HoldOpen),
        context = scratch.OptionalText(Context, nameof(Context)),
        regions = scratch.Texts(Regions, nameof(Regions), out uint regionCount),
        region_count = regionCount,
        play_rate = PlayRate,
        blend_in = BlendIn,
        position = Position,
        loop_length = LoopLength,
    };
}
