namespace Sixphase;

/// <summary>A region entered a stage.</summary>
public readonly struct Response
{
    private readonly sp_response _native;

    internal Response(in sp_response native, string region, string context) =>
        (_native, Region, Context) = (native, region, context);

    /// <summary>The part of the body.</summary>
    public string Region { get; }

    /// <summary>The action that has taken the region over, or "".</summary>
    public string Context { get; }

    /// <summary>The id that this play was started with.</summary>
    public ulong Montage => _native.montage;

    /// <summary>When it happened, between snapshots if need be.</summary>
    public double Time => _native.time;

    /// <summary>The time of the snapshot that showed it.</summary>
    public double DetectedAt => _native.detected_at;

    /// <summary>The stage that it entered.</summary>
    public Stage Stage => _native.stage;

    /// <summary>Counted from 1 for each region.</summary>
    public int Cycle => (int)_native.cycle;

    /// <summary>Counted from 1 in each cycle.</summary>
    public int Stroke => (int)_native.stroke;

    /// <summary>Units a second, with the component's scale applied.</summary>
    public float Speed => _native.speed;

    /// <summary>Body heights a second: the same at every scale and in every unit.</summary>
    public float Strength => _native.strength;

    /// <summary>In world space, and of unit length.</summary>
    public Vector3 Direction => _native.direction;
}

/// <summary>A stage of a region's motion.</summary>
public enum Stage
{
    /// <summary>The region leaves rest, and a cycle begins.</summary>
    Onset = 1,

    /// <summary>It gathers speed, and a stroke begins.</summary>
    Accelerate = 2,

    /// <summary>It is at the stroke's top speed, or holds it.</summary>
    Peak = 3,

    /// <summary>It has lost a good part of that speed.</summary>
    Brake = 4,

    /// <summary>It turns, so that the next stroke opposes the last.</summary>
    Reverse = 5,

    /// <summary>It has come to rest. If it stays there, the cycle ends.</summary>
    Settle = 6,
}
