namespace Sixphase;

/// <summary>What an event tells. Skip the kinds that you do not know.</summary>
public enum EventKind
{
    /// <summary>See <see cref="SixphaseEvent.Response"/>.</summary>
    Response = 1,

    /// <summary>See <see cref="SixphaseEvent.CycleEnd"/>.</summary>
    CycleEnd = 2,

    /// <summary>See <see cref="SixphaseEvent.PlayRate"/>.</summary>
    PlayRate = 3,

    /// <summary>The world refused a command. See <see cref="SixphaseEvent.Problem"/>.</summary>
    Refusal = 4,

    /// <summary>The client has ended for good. See <see cref="SixphaseEvent.Problem"/>.</summary>
    Disconnected = 5,

    /// <summary>See <see cref="SixphaseEvent.Footfall"/>.</summary>
    Footfall = 6,

    /// <summary>See <see cref="SixphaseEvent.Forecast"/>.</summary>
    Forecast = 7,

    /// <summary>
    /// There is no server for now; just play on. See <see cref="SixphaseEvent.Problem"/>.
    /// </summary>
    CutOff = 8,

    /// <summary>After <see cref="CutOff"/>, a server has the world again.</summary>
    Reconnected = 9,

    /// <summary>See <see cref="SixphaseEvent.FootOffset"/>.</summary>
    FootOffset = 10,

    /// <summary>See <see cref="SixphaseEvent.HitWindow"/>.</summary>
    HitWindow = 11,
}
