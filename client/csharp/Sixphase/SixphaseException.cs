#pragma warning disable CA1032 // each has a status

namespace Sixphase;

/// <summary>The SDK refused a call, which has changed nothing.</summary>
/// <param name="status">The kind of failure.</param>
/// <param name="message">The SDK's sentence, which names the cause and the cure.</param>
public sealed class SixphaseException(Status status, string message) : Exception(message)
{
    /// <summary>The kind of failure.</summary>
    public Status Status { get; } = status;
}
