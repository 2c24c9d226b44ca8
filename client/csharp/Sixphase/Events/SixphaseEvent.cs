namespace Sixphase;

/// <summary>
/// One answer. Read the property that its <see cref="Kind"/> names; any other throws an
/// <see cref="InvalidOperationException"/>. It owns its text, so it may be kept.
/// </summary>
public readonly struct SixphaseEvent
{
    // Its pointers last only until the next poll, so nothing but the constructor follows them.
    private readonly sp_event _native;
    private readonly string _text;
    private readonly string _context;

    internal unsafe SixphaseEvent(in sp_event native, NameTable names)
    {
        _native = native;
        ref readonly sp_event_union it = ref native.payload;
        (_text, _context) = native.kind switch
        {
            EventKind.Response => Both(it.response.region, it.response.context),
            EventKind.CycleEnd => Both(it.cycle_end.region, it.cycle_end.context),
            EventKind.Forecast => Both(it.forecast.region, it.forecast.context),
            EventKind.HitWindow => Both(it.hit_window.region, it.hit_window.context),
            EventKind.Footfall => (names.Intern(it.footfall.foot), ""),
            EventKind.FootOffset => (names.Intern(it.foot_offset.foot), ""),
            _ when IsProblem(native.kind) => (NameTable.Copy(it.problem.message), ""),
            _ => ("", ""),
        };

        (string, string) Both(byte* region, byte* context) =>
            (names.Intern(region), names.Intern(context));
    }

    /// <summary>What it tells.</summary>
    public EventKind Kind => _native.kind;

    /// <summary>The <see cref="Character.Id"/> of the character that it is about.</summary>
    public ulong CharacterId => _native.character;

    /// <inheritdoc cref="Sixphase.Response"/>
    public Response Response => Kind == EventKind.Response
        ? new(_native.payload.response, _text, _context)
        : throw WrongKind(nameof(Response));

    /// <inheritdoc cref="Sixphase.CycleEnd"/>
    public CycleEnd CycleEnd => Kind == EventKind.CycleEnd
        ? new(_native.payload.cycle_end, _text, _context)
        : throw WrongKind(nameof(CycleEnd));

    /// <inheritdoc cref="Sixphase.PlayRate"/>
    public PlayRate PlayRate => Kind == EventKind.PlayRate
        ? new(_native.payload.play_rate)
        : throw WrongKind(nameof(PlayRate));

    /// <inheritdoc cref="Sixphase.Footfall"/>
    public Footfall Footfall => Kind == EventKind.Footfall
        ? new(_native.payload.footfall, _text)
        : throw WrongKind(nameof(Footfall));

    /// <inheritdoc cref="Sixphase.Forecast"/>
    public Forecast Forecast => Kind == EventKind.Forecast
        ? new(_native.payload.forecast, _text, _context)
        : throw WrongKind(nameof(Forecast));

    /// <inheritdoc cref="Sixphase.FootOffset"/>
    public FootOffset FootOffset => Kind == EventKind.FootOffset
        ? new(_native.payload.foot_offset, _text)
        : throw WrongKind(nameof(FootOffset));

    /// <inheritdoc cref="Sixphase.HitWindow"/>
    public HitWindow HitWindow => Kind == EventKind.HitWindow
        ? new(_native.payload.hit_window, _text, _context)
        : throw WrongKind(nameof(HitWindow));

    /// <summary>Why a command was refused, or the client was cut off or has ended.</summary>
    public Problem Problem => IsProblem(Kind)
        ? new(_native.payload.problem, _text)
        : throw WrongKind(nameof(Problem));

    private static bool IsProblem(EventKind kind) =>
        kind is EventKind.Refusal or EventKind.CutOff or EventKind.Disconnected;

    private InvalidOperationException WrongKind(string wanted) =>
        new($"An event of the kind {Kind} has no {wanted}; look at its Kind first.");
}
