namespace Sixphase;

/// <summary>
/// A leg of two bones, for a game with no IK. All is in any one space, such as the component's.
/// </summary>
public struct Leg
{
    /// <summary>Where the thigh begins.</summary>
    public Vector3 Hip { get; set; }

    /// <summary>Where the shin begins.</summary>
    public Vector3 Knee { get; set; }

    /// <summary>Where the shin ends.</summary>
    public Vector3 Ankle { get; set; }

    /// <summary>
    /// The way that the knee points, such as the character's forward. It counts only for a leg
    /// within about a degree of straight.
    /// </summary>
    public Vector3 KneeHint { get; set; }

    /// <summary>
    /// Takes the ankle to a target, or as near as it can. The hip stays, the bones keep their
    /// lengths, and the knee bends the way that it did. It needs no client.
    /// </summary>
    /// <exception cref="SixphaseException">A number is not finite.</exception>
    public readonly unsafe BentLeg BendTo(Vector3 target)
    {
        var leg = new sp_leg
        {
            size = (uint)sizeof(sp_leg),
            hip = Hip,
            knee = Knee,
            ankle = Ankle,
            target = target,
            knee_hint = KneeHint,
        };
        var bent = new sp_bent_leg { size = (uint)sizeof(sp_bent_leg) };
        Status status = sp_bend_leg(&leg, &bent);
        return status == Status.Ok
            ? new BentLeg(bent)
            : throw new SixphaseException(status, "the leg cannot be bent; give finite numbers");
    }
}

/// <summary>
/// A leg that was bent. Each turn goes before its bone's rotation in the leg's space: new = turn *
/// old.
/// </summary>
public readonly struct BentLeg
{
    private readonly sp_bent_leg _native;

    internal BentLeg(in sp_bent_leg native) => _native = native;

    /// <summary>Where the knee is now.</summary>
    public Vector3 Knee => _native.knee;

    /// <summary>Where the ankle is now.</summary>
    public Vector3 Ankle => _native.ankle;

    /// <summary>The thigh's change.</summary>
    public Quaternion ThighTurn => _native.thigh_turn;

    /// <summary>The whole of the shin's change, which is not added to the thigh's.</summary>
    public Quaternion ShinTurn => _native.shin_turn;
}
