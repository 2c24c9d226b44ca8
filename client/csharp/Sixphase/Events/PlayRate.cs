namespace Sixphase;

/// <summary>The answer to <see cref="Character.RequestPlayRate"/>.</summary>
public readonly struct PlayRate
{
    private readonly sp_play_rate _native;

    internal PlayRate(in sp_play_rate native) => _native = native;

    /// <summary>How fast to play the standing animation.</summary>
    public float Rate => _native.rate;

    /// <summary>How fast to play the crouching one.</summary>
    public float CrouchRate => _native.crouch_rate;

    /// <summary>The share of a full stride to take.</summary>
    public float StrideBlend => _native.stride_blend;

    /// <summary>What stock ALS would play.</summary>
    public float AlsRate => _native.als_rate;

    /// <summary>The formula that gave the rates.</summary>
    public RateMode Source => _native.source;

    /// <summary>No allowed rate fits this speed, so the feet will slide.</summary>
    public bool Clamped => _native.clamped != 0;

    /// <summary>The animation's own, at rate 1 and scale 1, or 0 until it is measured.</summary>
    public float GroundSpeed => _native.ground_speed;

    /// <summary>In that measurement, from 0 to 1.</summary>
    public float Confidence => _native.confidence;

    /// <summary>
    /// The planted foot's mean speed along the travel in its last stance, once one was measured.
    /// </summary>
    public float? Slide => _native.has_slide != 0 ? _native.slide : null;
}
