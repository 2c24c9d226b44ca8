namespace Sixphase;

/// <summary>
/// A part of the body, followed as the weighted mean of its points in component space. One with no
/// points follows the component's travel.
/// </summary>
public sealed class Region(string name) : IArgument<sp_region>
{
    /// <summary>Its name in events, such as "right_arm".</summary>
    public string Name { get; set; } = name;

    /// <summary>The points that it follows.</summary>
    public IReadOnlyList<BonePoint>? Points { get; set; }

    /// <summary>A bone whose position is subtracted first.</summary>
    public string? RelativeTo { get; set; }

    /// <summary>By default 1. At 2 it reacts to motion half as fast.</summary>
    public float Sensitivity { get; set; }

    /// <summary>The component's travel and turning count too.</summary>
    public bool WorldSpace { get; set; }

    /// <summary>
    /// It is the tip of a weapon, which the region of this name holds. Its path then helps to find
    /// that region's hits, and it has none of its own.
    /// </summary>
    public string? HeldBy { get; set; }

    unsafe sp_region IArgument<sp_region>.ToNative(Scratch scratch) => new()
    {
        size = (uint)sizeof(sp_region),
        flags = SP_REGION_WORLD_SPACE.If(WorldSpace),
        name = scratch.Text(Name, nameof(Name)),
        relative_to = scratch.OptionalText(RelativeTo, nameof(RelativeTo)),
        points = scratch.List(Points, nameof(Points), out uint pointCount),
        point_count = pointCount,
        sensitivity = Sensitivity,
        held_by = scratch.OptionalText(HeldBy, nameof(HeldBy)),
    };
}
