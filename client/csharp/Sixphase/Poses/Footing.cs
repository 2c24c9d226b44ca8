namespace Sixphase;

/// <summary>What a character stands on. In the air it makes no step, and is not planted.</summary>
public enum Footing
{
    /// <summary>It is judged from the poses and the component's fall.</summary>
    Unknown = 0,

    /// <summary>It is on the ground.</summary>
    Ground = 1,

    /// <summary>It is in the air or in water, on a ladder, or riding.</summary>
    Air = 2,
}
