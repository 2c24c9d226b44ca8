namespace Sixphase;

/// <summary>
/// One world: a game's characters, and what has been learned of their actions. It runs in this
/// process or on a server.
/// </summary>
/// <remarks>
/// No call blocks: commands are queued, <see cref="Flush"/> ends their tick, and
/// <see cref="TryPoll"/> collects the answers. A call that the SDK refuses changes nothing, and
/// throws a <see cref="SixphaseException"/>. Use a client from one thread at a time; separate
/// clients share nothing.
/// </remarks>
public sealed unsafe class SixphaseClient : IDisposable
{
    /// <summary>The most hits that one action can have.</summary>
    public const int MaxHits = SP_MAX_HITS;

    private const int EventsAtOnce = 32;

    private readonly ClientHandle _handle;

    /// <summary>Makes a client and starts to connect. Commands can be given at once.</summary>
    /// <remarks>
    /// A mistake in the options, such as a malformed address, ends the client: calls then fail, and
    /// <see cref="EventKind.Disconnected"/> is polled.
    /// </remarks>
    public SixphaseClient(ClientOptions options) =>
        _handle = new ClientHandle(options ?? throw new ArgumentNullException(nameof(options)));

    internal NameTable Names { get; } = new();

    internal Dictionary<ulong, IPoseSource> PoseSources { get; } = [];

    /// <summary>Ends the world, and releases everything. Polled events stay readable.</summary>
    public void Dispose() => _handle.Dispose();

    /// <summary>How the connection stands. This does no network work.</summary>
    public ClientState GetState()
    {
        using Call call = Begin();
        var state = new sp_state { size = (uint)sizeof(sp_state) };
        call.Check(sp_get_state(call.Client, &state));
        return new ClientState(state, Names.Intern(state.cause));
    }

    /// <summary>
    /// Defines a profile as it stands now. Defining a name again changes only the characters that
    /// are opened afterwards.
    /// </summary>
    public void DefineProfile(Profile profile)
    {
        _ = profile ?? throw new ArgumentNullException(nameof(profile));
        using Call call = Begin();
        sp_profile native = profile.ToNative(call.Scratch);
        call.Check(sp_define_profile(call.Client, &native));
    }

    /// <summary>
    /// Defines a profile from what <c>sixphase profile compile</c> wrote, under the name in it.
    /// </summary>
    public void LoadProfile(ReadOnlySpan<byte> compiled)
    {
        using Call call = Begin();
        fixed (byte* bytes = &compiled.Start())
        {
            call.Check(sp_load_profile(call.Client, bytes, (nuint)compiled.Length));
        }
    }

    /// <summary>
    /// For a game that rolls back: finds the pinned hits that are open at any time in one frame of
    /// a clip. The answer depends on nothing but the arguments and the profile.
    /// </summary>
    /// <param name="profile">The name of the profile that pins the action.</param>
    /// <param name="context">The action's name.</param>
    /// <param name="from">Seconds into the clip at which the frame begins.</param>
    /// <param name="to">Seconds into the clip at which it ends.</param>
    /// <param name="hits">Room for at least <see cref="MaxHits"/>.</param>
    /// <returns>How many were put in <paramref name="hits"/>.</returns>
    public int HitsAt(string profile, string context, float from, float to, Span<ActiveHit> hits)
    {
        if (hits.Length < MaxHits)
        {
            throw new ArgumentException(
                $"There is room for {hits.Length} hits; give room for {MaxHits}.", nameof(hits));
        }
        using Call call = Begin();
        byte* profileName = call.Scratch.Text(profile, nameof(profile));
        byte* contextName = call.Scratch.Text(context, nameof(context));
        var found = new sp_active_hits { size = (uint)sizeof(sp_active_hits) };
        call.Check(sp_hits_at(call.Client, profileName, contextName, from, to, &found));
        sp_active_hit* first = &found.hits.e0;
        for (int i = 0; i < found.count; i++)
        {
            hits[i] = new ActiveHit(first[i], Names.Intern(first[i].region));
        }
        return (int)found.count;
    }

    /// <summary>Opens a character. One that is open already starts afresh.</summary>
    /// <param name="id">Any id of the game's own, 0 too. Its events carry it.</param>
    /// <param name="profile">The name of a profile that was defined or loaded.</param>
    /// <param name="name">Shown in the tools.</param>
    /// <param name="preview">For editors: poses wait for <see cref="Character.Advance"/>.</param>
    public Character Open(ulong id, string profile, string? name = null, bool preview = false)
    {
        using Call call = Begin();
        var session = new sp_session
        {
            size = (uint)sizeof(sp_session),
            flags = SP_SESSION_PREVIEW.If(preview),
            profile = call.Scratch.Text(profile, nameof(profile)),
            name = call.Scratch.OptionalText(name, nameof(name)),
        };
        call.Check(sp_open(call.Client, id, &session));
        PoseSources.Remove(id);
        return GetCharacter(id);
    }

    /// <summary>The character with an id, such as an event's. It need not be open.</summary>
    public Character GetCharacter(ulong id) => new(this, id);

    /// <summary>Ends the tick: what was queued is sent, or in process is analyzed.</summary>
    public void Flush()
    {
        using Call call = Begin();
        call.Check(sp_flush(call.Client));
    }

    /// <summary>
    /// Does the pending network work, or in process ends the tick, and takes the next event. In
    /// each frame, call it until it returns false.
    /// </summary>
    public bool TryPoll(out SixphaseEvent next)
    {
        using Call call = Begin();
        sp_event native;
        bool any = sp_poll(call.Client, &native, 1, (nuint)sizeof(sp_event)) == 1;
        next = any ? new SixphaseEvent(native, Names) : default;
        return any;
    }

    /// <summary>
    /// As <see cref="TryPoll"/>, for many events at once, which is cheaper. In each frame, call it
    /// until it returns fewer than there is room for.
    /// </summary>
    /// <returns>How many were put in <paramref name="events"/>.</returns>
    public int Poll(Span<SixphaseEvent> events)
    {
        using Call call = Begin();
        sp_event* batch = call.Scratch.Take<sp_event>(EventsAtOnce);
        int count = 0;
        int taken;
        do
        {
            var room = (nuint)Math.Min(events.Length - count, EventsAtOnce);
            taken = (int)sp_poll(call.Client, batch, room, (nuint)sizeof(sp_event));
            for (int i = 0; i < taken; i++)
            {
                events[count++] = new SixphaseEvent(batch[i], Names);
            }
        }
        while (taken == EventsAtOnce && count < events.Length);
        return count;
    }

    internal Call Begin() => new(_handle);
}
