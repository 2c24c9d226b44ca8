namespace Sixphase;

/// <summary>A foot, whose steps are told and which can be planted.</summary>
public sealed class Foot(string name) : IArgument<sp_foot>
{
    /// <summary>Its name in events, such as "left_foot".</summary>
    public string Name { get; set; } = name;

    /// <summary>The ankle or heel and then the toe, or a single point.</summary>
    public IReadOnlyList<BonePoint>? Points { get; set; }

    /// <summary>
    /// With this bone and <see cref="Knee"/>, a planted foot stays within its leg's reach.
    /// </summary>
    public string? Hip { get; set; }

    /// <summary>Give this bone and <see cref="Hip"/>, or neither.</summary>
    public string? Knee { get; set; }

    unsafe sp_foot IArgument<sp_foot>.ToNative(Scratch scratch) => new()
    {
        size = (uint)sizeof(sp_foot),
        points = scratch.List(Points, nameof(Points), out uint pointCount),
        point_count = pointCount,
        name = scratch.Text(Name, nameof(Name)),
        hip = scratch.OptionalText(Hip, nameof(Hip)),
        knee = scratch.OptionalText(Knee, nameof(Knee)),
    };
}
