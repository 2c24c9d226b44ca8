namespace Sixphase;

/// <summary>Why a call failed. Later releases may add values, to this and every enum.</summary>
public enum Status
{
    /// <summary>Nothing failed.</summary>
    Ok = 0,

    /// <summary>The character is not open.</summary>
    NoSession = 1,

    /// <summary>No profile of that name was defined.</summary>
    NoProfile = 2,

    /// <summary>Whatever is wrong with a profile.</summary>
    BadProfile = 3,

    /// <summary>An array does not fit the number of bones.</summary>
    LengthMismatch = 4,

    /// <summary>A bone's name is empty or "None".</summary>
    BadBoneName = 5,

    /// <summary>A number is NaN or infinite.</summary>
    NotFinite = 6,

    /// <summary>A required bone is absent.</summary>
    MissingBone = 7,

    /// <summary>A snapshot is older than one that was accepted before.</summary>
    StaleTime = 8,

    /// <summary>The profile has switched the signals off.</summary>
    AnalysisDisabled = 9,

    /// <summary>A value or a call makes no sense here.</summary>
    BadCommand = 10,

    /// <summary>A limit or a queue is exhausted.</summary>
    OverLimit = 11,

    /// <summary>The allocator has no memory. The call can be made again.</summary>
    NoMemory = 100,

    /// <summary>The client has ended for good.</summary>
    Disconnected = 101,
}
