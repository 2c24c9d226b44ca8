namespace Sixphase;

/// <summary>What went wrong in the world, or with its server.</summary>
public readonly struct Problem
{
    private readonly sp_problem _native;

    internal Problem(in sp_problem native, string message) =>
        (_native, Message) = (native, message);

    /// <summary>Names the cause, and what to do.</summary>
    public string Message { get; }

    /// <summary>
    /// The kind of failure, or <see cref="Status.Ok"/> if the client is only cut off.
    /// </summary>
    public Status Status => _native.status;
}
