namespace Sixphase;

/// <summary>
/// A key of a curve from speed to stride blend, which is evaluated as Unreal's are.
/// </summary>
public sealed class CurveKey(float speed, float value) : IArgument<sp_curve_key>
{
    /// <summary>Units a second.</summary>
    public float Speed { get; set; } = speed;

    /// <summary>The stride blend at that speed.</summary>
    public float Value { get; set; } = value;

    /// <summary>How the curve goes on to the next key.</summary>
    public Interpolation Interpolation { get; set; }

    /// <summary>A cubic curve's slope before the key.</summary>
    public float ArriveTangent { get; set; }

    /// <summary>A cubic curve's slope after the key.</summary>
    public float LeaveTangent { get; set; }

    sp_curve_key IArgument<sp_curve_key>.ToNative(Scratch scratch) => new()
    {
        time = Speed,
        value = Value,
        interpolation = Interpolation,
        arrive_tangent = ArriveTangent,
        leave_tangent = LeaveTangent,
    };
}

/// <summary>How a curve goes from one key to the next.</summary>
public enum Interpolation
{
    /// <summary>Linear.</summary>
    Default = 0,

    /// <summary>In a straight line.</summary>
    Linear = 1,

    /// <summary>It holds the key's value.</summary>
    Constant = 2,

    /// <summary>By the keys' tangents.</summary>
    Cubic = 3,
}
