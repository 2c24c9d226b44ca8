namespace Sixphase;

/// <summary>How a client stands. The counts run on from one server to the next.</summary>
public readonly struct ClientState
{
    private readonly sp_state _native;

    internal ClientState(in sp_state native, string cause) =>
        (_native, Cause) = (native, cause);

    /// <summary>Why a stream last ended or failed to begin, or "".</summary>
    public string Cause { get; }

    /// <summary>In process it is connected, or says how its mirror stands.</summary>
    public Connection Connection => _native.connection;

    /// <summary>Each is answered, in flight, or was lost with its server.</summary>
    public ulong TicksSent => _native.ticks_sent;

    /// <summary>Ticks whose reply has come.</summary>
    public ulong TicksAnswered => _native.ticks_answered;

    /// <summary>Ticks whose reply is awaited.</summary>
    public ulong TicksInFlight => _native.ticks_in_flight;

    /// <summary>Times that the world was rebuilt on a server.</summary>
    public ulong Reconnects => _native.reconnects;

    /// <summary>Poses lost with their server, when there was no memory to stand in.</summary>
    public ulong PosesDropped => _native.poses_dropped;

    /// <summary>Requests for play rates that were answered in this process.</summary>
    public ulong LocalRates => _native.local_rates;
}

/// <summary>How a client stands with its server.</summary>
public enum Connection
{
    /// <summary>To its first server. Commands are kept for 2 s.</summary>
    Connecting = 1,

    /// <summary>A server has its world, or it needs none.</summary>
    Connected = 2,

    /// <summary>It is trying again, and meanwhile the world runs in this process.</summary>
    CutOff = 3,

    /// <summary>For good. Calls fail with <see cref="Status.Disconnected"/>.</summary>
    Ended = 4,
}
