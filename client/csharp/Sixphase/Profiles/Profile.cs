namespace Sixphase;

/// <summary>
/// A rig that many characters share. A humanoid in centimetres with Z up needs only its
/// <see cref="Skeleton"/>. Zero or null is each default.
/// </summary>
public sealed class Profile(string name)
{
    /// <summary>What characters are opened with.</summary>
    public string Name { get; set; } = name;

    /// <summary>The axis that points up.</summary>
    public Axis UpAxis { get; set; }

    /// <summary>By default 0.01.</summary>
    public float MetersPerUnit { get; set; }

    /// <summary>Standing, at scale 1, in the profile's units. By default 1.8 m.</summary>
    public float Height { get; set; }

    /// <summary>
    /// The way that the character faces in component space, and so where its blows go.
    /// </summary>
    public Vector3 Forward { get; set; }

    /// <summary>The bones' names, in which a humanoid's regions and feet are found.</summary>
    public IReadOnlyList<string>? Skeleton { get; set; }

    /// <summary>
    /// The parts of the body to follow. By default they are found in the skeleton.
    /// </summary>
    public IReadOnlyList<Region>? Regions { get; set; }

    /// <summary>By default they are found in the skeleton.</summary>
    public IReadOnlyList<Foot>? Feet { get; set; }

    /// <summary>Those that are known before their first play.</summary>
    public IReadOnlyList<PinnedAction>? Actions { get; set; }

    /// <summary>The stages to report. By default all.</summary>
    public IReadOnlyList<Stage>? Stages { get; set; }

    /// <summary>Each snapshot yields a <see cref="FootOffset"/> for each foot.</summary>
    public bool PlantFeet { get; set; }

    /// <summary>It gives only play rates.</summary>
    public bool DisableSignals { get; set; }

    /// <summary>Only regions with no points are analyzed.</summary>
    public bool DisableRegionSignals { get; set; }

    /// <summary>Poses are analyzed only while an action is open.</summary>
    public bool OnlyDuringAction { get; set; }

    /// <summary>A pop at a state transition is read as motion.</summary>
    public bool IgnoreStateTransitions { get; set; }

    /// <summary>How play rates are worked out.</summary>
    public RateMode RateMode { get; set; }

    /// <summary>Over the ground at rate 1, in units a second. By default 150 cm/s.</summary>
    public float WalkSpeed { get; set; }

    /// <summary>By default 350 cm/s.</summary>
    public float RunSpeed { get; set; }

    /// <summary>By default 600 cm/s.</summary>
    public float SprintSpeed { get; set; }

    /// <summary>By default 150 cm/s.</summary>
    public float CrouchSpeed { get; set; }

    /// <summary>The highest standing rate. By default 3.</summary>
    public float MaxRate { get; set; }

    /// <summary>The highest crouching rate. By default 2.</summary>
    public float MaxCrouchRate { get; set; }

    /// <summary>The lowest of both rates.</summary>
    public float MinRate { get; set; }

    /// <summary>A walk's stride blend at each speed.</summary>
    public IReadOnlyList<CurveKey>? WalkStride { get; set; }

    /// <summary>A run's stride blend at each speed.</summary>
    public IReadOnlyList<CurveKey>? RunStride { get; set; }

    /// <summary>A crouch's stride blend at each speed.</summary>
    public IReadOnlyList<CurveKey>? CrouchStride { get; set; }

    /// <summary>A curve with no keys is ALS's own, and not 1.</summary>
    public bool AlsCurves { get; set; }

    internal unsafe sp_profile ToNative(Scratch scratch) => new()
    {
        size = (uint)sizeof(sp_profile),
        flags = SP_PROFILE_DISABLE_SIGNALS.If(DisableSignals)
            | SP_PROFILE_DISABLE_REGION_SIGNALS.If(DisableRegionSignals)
            | SP_PROFILE_ONLY_DURING_ACTION.If(OnlyDuringAction)
            | SP_PROFILE_IGNORE_STATE_TRANSITIONS.If(IgnoreStateTransitions)
            | SP_PROFILE_ALS_CURVES.If(AlsCurves)
            | SP_PROFILE_PLANT_FEET.If(PlantFeet),
        name = scratch.Text(Name, nameof(Name)),
        up_axis = UpAxis,
        meters_per_unit = MetersPerUnit,
        height = Height,
        stages = MaskOf(Stages ?? []),
        skeleton = scratch.Texts(Skeleton, nameof(Skeleton), out uint boneCount),
        skeleton_count = boneCount,
        regions = scratch.List(Regions, nameof(Regions), out uint regionCount),
        region_count = regionCount,
        feet = scratch.List(Feet, nameof(Feet), out uint footCount),
        foot_count = footCount,
        rate_mode = RateMode,
        walk_speed = WalkSpeed,
        run_speed = RunSpeed,
        sprint_speed = SprintSpeed,
        crouch_speed = CrouchSpeed,
        max_rate = MaxRate,
        max_crouch_rate = MaxCrouchRate,
        min_rate = MinRate,
        walk_stride = CurveOf(WalkStride, nameof(WalkStride), scratch),
        run_stride = CurveOf(RunStride, nameof(RunStride), scratch),
        crouch_stride = CurveOf(CrouchStride, nameof(CrouchStride), scratch),
        actions = scratch.List(Actions, nameof(Actions), out uint actionCount),
        action_count = actionCount,
        forward = Forward,
    };

    private static unsafe sp_curve CurveOf(
        IReadOnlyList<CurveKey>? keys, string what, Scratch scratch) =>
        new() { keys = scratch.List(keys, what, out uint count), key_count = count };

    private static uint MaskOf(IReadOnlyList<Stage> stages)
    {
        uint mask = 0;
        foreach (Stage stage in stages)
        {
            // What is no stage must not wrap around to one: the SDK refuses the highest bit.
            mask |= 1u << (int)Math.Min((uint)stage, 31);
        }
        return mask;
    }
}
