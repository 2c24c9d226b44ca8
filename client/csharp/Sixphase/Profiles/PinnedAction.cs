namespace Sixphase;

/// <summary>An action that is known before its first play.</summary>
public sealed class PinnedAction(string context) : IArgument<sp_pinned_action>
{
    /// <summary>The name that its plays start with.</summary>
    public string Context { get; set; } = context;

    /// <summary>If it lists none, they are learned.</summary>
    public IReadOnlyList<Hit>? Hits { get; set; }

    /// <summary>What it foretells. If it lists hits alone, these are learned.</summary>
    public IReadOnlyList<Strike>? Strikes { get; set; }

    /// <summary>It has no hits, and none is ever learned.</summary>
    public bool NoAttack { get; set; }

    /// <summary>From 0 to 1, in its hits or in there being none. It changes no answer.</summary>
    public float Confidence { get; set; }

    unsafe sp_pinned_action IArgument<sp_pinned_action>.ToNative(Scratch scratch) => new()
    {
        size = (uint)sizeof(sp_pinned_action),
        strikes = scratch.List(Strikes, nameof(Strikes), out uint strikeCount),
        strike_count = strikeCount,
        context = scratch.Text(Context, nameof(Context)),
        hits = scratch.List(Hits, nameof(Hits), out uint hitCount),
        hit_count = hitCount,
        flags = SP_PINNED_NO_ATTACK.If(NoAttack),
        confidence = Confidence,
    };
}
