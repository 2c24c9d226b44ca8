namespace Sixphase;

/// <summary>
/// A client's character, from <see cref="SixphaseClient.Open"/>. It is only that client and an id,
/// so it may be copied freely.
/// </summary>
/// <remarks>A start, a stop or a jump takes effect at the character's next snapshot.</remarks>
public readonly unsafe record struct Character
{
    private readonly SixphaseClient? _client;

    internal Character(SixphaseClient client, ulong id) => (_client, Id) = (client, id);

    /// <summary>The game's own id for it.</summary>
    public ulong Id { get; }

    private SixphaseClient Owner => _client ?? throw new InvalidOperationException(
        "The character belongs to no client; take it from SixphaseClient.Open.");

    /// <summary>Closes it. Its hit windows close, and its cycles end.</summary>
    public void Close()
    {
        using Call call = Owner.Begin();
        call.Check(sp_close(call.Client, Id));
        Owner.PoseSources.Remove(Id);
    }

    /// <summary>The bones that each snapshot must hold, if any, in their order.</summary>
    public string[] GetRequiredBones()
    {
        using Call call = Owner.Begin();
        byte** names;
        nuint count;
        call.Check(sp_required_bones(call.Client, Id, &names, &count));
        var bones = new string[count];
        for (int i = 0; i < bones.Length; i++)
        {
            bones[i] = Owner.Names.Intern(names[i]);
        }
        return bones;
    }

    /// <summary>Drops its open actions and measurements, and lets time go back.</summary>
    public void Reset()
    {
        using Call call = Owner.Begin();
        call.Check(sp_reset(call.Client, Id));
    }

    /// <summary>Analyzes a preview's latest snapshot, unless that is later than this.</summary>
    public void Advance(double time)
    {
        using Call call = Owner.Begin();
        call.Check(sp_advance(call.Client, Id, time));
    }

    /// <summary>Gives it this frame's pose.</summary>
    /// <exception cref="ArgumentException">The snapshot's spans differ in length.</exception>
    public void Submit(in Snapshot snapshot)
    {
        snapshot.CheckLengths();
        using Call call = Owner.Begin();
        sp_component component = snapshot.Component.GetValueOrDefault().ToNative();
        fixed (Vector3* positions = &snapshot.Positions.Start(), scales = &snapshot.Scales.Start())
        fixed (Quaternion* rotations = &snapshot.Rotations.Start())
        {
            var native = new sp_snapshot
            {
                size = (uint)sizeof(sp_snapshot),
                applied_rate = snapshot.AppliedRate,
                time = snapshot.Time,
                bone_count = (nuint)snapshot.Positions.Length,
                bone_names = call.Scratch.Texts(snapshot.BoneNames, nameof(Snapshot.BoneNames)),
                positions = (float*)positions,
                rotations = (float*)rotations,
                scales = (float*)scales,
                component = snapshot.Component.HasValue ? &component : null,
                footing = snapshot.Footing,
            };
            call.Check(sp_submit_snapshot(call.Client, Id, &native));
        }
    }

    /// <summary>
    /// Has <see cref="BonesFinal"/> read its poses from a source, in place of any earlier one.
    /// Closing or reopening the character unbinds it.
    /// </summary>
    public void BindPoseSource(IPoseSource source)
    {
        _ = source ?? throw new ArgumentNullException(nameof(source));
        using Call call = Owner.Begin();
        using var reading = new PoseReading(source);
        sp_pose_source callbacks = PoseReading.Callbacks;
        call.Check(sp_bind_pose_source(call.Client, Id, &callbacks));
        Owner.PoseSources[Id] = source;
    }

    /// <summary>Lets go of its pose source, if it has one.</summary>
    public void UnbindPoseSource()
    {
        using Call call = Owner.Begin();
        call.Check(sp_unbind_pose_source(call.Client, Id));
        Owner.PoseSources.Remove(Id);
    }

    /// <summary>Says that this frame's bones are final, and submits its source's pose.</summary>
    public void BonesFinal()
    {
        using Call call = Owner.Begin();
        Owner.PoseSources.TryGetValue(Id, out IPoseSource? source);
        using var reading = new PoseReading(source);
        call.Check(sp_bones_final(call.Client, Id));
    }

    /// <summary>Starts the explicit action, of which there is one at a time.</summary>
    public void StartAction(in ActionOptions action = default)
    {
        using Call call = Owner.Begin();
        sp_action native = action.ToNative(call.Scratch);
        call.Check(sp_start_action(call.Client, Id, &native));
    }

    /// <summary>The explicit action was stopped early. Its hits are cut short.</summary>
    public void CancelAction()
    {
        using Call call = Owner.Begin();
        call.Check(sp_cancel_action(call.Client, Id));
    }

    /// <summary>The explicit action has run to its end.</summary>
    public void EndAction()
    {
        using Call call = Owner.Begin();
        call.Check(sp_end_action(call.Client, Id));
    }

    /// <summary>A hit-stop or slow motion of the explicit action. Rate 0 pauses it.</summary>
    public void SetActionRate(float playRate)
    {
        using Call call = Owner.Begin();
        call.Check(sp_set_action_rate(call.Client, Id, playRate));
    }

    /// <summary>
    /// Starts a montage, one of several animations that may overlap. Starting an open one with a
    /// new context is a jump to its next section.
    /// </summary>
    /// <param name="montage">Any id from 1 that tells the plays apart.</param>
    /// <param name="action">What is played, and how.</param>
    public void StartMontage(ulong montage, in ActionOptions action = default)
    {
        using Call call = Owner.Begin();
        sp_action native = action.ToNative(call.Scratch);
        call.Check(sp_start_montage(call.Client, Id, montage, &native));
    }

    /// <summary>A montage begins to blend out. Its hits go on.</summary>
    public void BlendOutMontage(ulong montage)
    {
        using Call call = Owner.Begin();
        call.Check(sp_blend_out_montage(call.Client, Id, montage));
    }

    /// <summary>A montage was stopped early. Its hits are cut short.</summary>
    public void InterruptMontage(ulong montage)
    {
        using Call call = Owner.Begin();
        call.Check(sp_interrupt_montage(call.Client, Id, montage));
    }

    /// <summary>A montage has run to its end.</summary>
    public void EndMontage(ulong montage)
    {
        using Call call = Owner.Begin();
        call.Check(sp_end_montage(call.Client, Id, montage));
    }

    /// <summary>A hit-stop or slow motion of a montage. Rate 0 pauses it.</summary>
    public void SetMontageRate(ulong montage, float playRate)
    {
        using Call call = Owner.Begin();
        call.Check(sp_set_montage_rate(call.Client, Id, montage, playRate));
    }

    /// <summary>Its animation changed state: the jump to the next pose is no motion.</summary>
    public void ReportStateTransition()
    {
        using Call call = Owner.Begin();
        call.Check(sp_report_state_transition(call.Client, Id));
    }

    /// <summary>It was put elsewhere: the jump to the next pose is no motion.</summary>
    public void ReportTeleport()
    {
        using Call call = Owner.Begin();
        call.Check(sp_report_teleport(call.Client, Id));
    }

    /// <summary>Asks how fast to play its walk, which <see cref="PlayRate"/> answers.</summary>
    /// <param name="speed">Units a second, over the ground that it stands on.</param>
    /// <param name="gait">1 for a walk, 2 a run, 3 a sprint, and blends between.</param>
    /// <param name="crouch">From 0 standing to 1 crouched.</param>
    /// <param name="scale">By default, the last snapshot's along the up axis.</param>
    public void RequestPlayRate(float speed, float gait = 1, float crouch = 0, float scale = 0)
    {
        using Call call = Owner.Begin();
        var locomotion = new sp_locomotion
        {
            size = (uint)sizeof(sp_locomotion),
            speed = speed,
            gait = gait,
            crouch = crouch,
            scale = scale,
        };
        call.Check(sp_request_play_rate(call.Client, Id, &locomotion));
    }
}
