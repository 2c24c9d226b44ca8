namespace Sixphase;

/// <summary>How a play rate is worked out.</summary>
public enum RateMode
{
    /// <summary>Measured, unless the profile gives a speed or a curve.</summary>
    Default = 0,

    /// <summary>As stock ALS does: a giant takes short, quick steps.</summary>
    Als = 1,

    /// <summary>A giant takes full strides, slowly.</summary>
    ScaleCorrected = 2,

    /// <summary>From the planted feet. Snapshots must give their applied rate.</summary>
    Measured = 3,
}
