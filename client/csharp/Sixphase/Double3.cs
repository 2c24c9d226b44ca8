namespace Sixphase;

/// <summary>A place in the world, where a float may be too coarse.</summary>
public readonly record struct Double3
{
    /// <summary>The place with these coordinates.</summary>
    public Double3(double x, double y, double z) => (X, Y, Z) = (x, y, z);

    /// <summary>The same place as a vector of floats names.</summary>
    public Double3(Vector3 place) => (X, Y, Z) = (place.X, place.Y, place.Z);

    /// <summary>The first coordinate.</summary>
    public double X { get; }

    /// <summary>The second coordinate.</summary>
    public double Y { get; }

    /// <summary>The third coordinate.</summary>
    public double Z { get; }

    /// <summary>The nearest place that floats can name.</summary>
    public Vector3 ToVector3() => new((float)X, (float)Y, (float)Z);
}
