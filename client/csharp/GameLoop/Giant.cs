namespace GameLoop;

/// <summary>What an engine would provide: an animated body, in centimetres with Z up.</summary>
internal sealed class Giant
{
    public const double FrameSeconds = 1.0 / 60;
    public const double JabSeconds = 0.6;
    public const float Scale = 3;
    public const float Speed = 300;

    public static readonly string[] BoneNames =
        ["pelvis", "spine_03", "head", "hand_l", "hand_r", "foot_l", "foot_r"];

    private const int RightHand = 4;
    private const int LeftFoot = 5; // and then the right

    private readonly Vector3[] _bones =
    [
        new(0, 0, 95),
        new(0, 0, 140),
        new(0, 0, 170),
        new(20, -20, 135),
        new(20, 20, 135),
        new(0, -12, 8),
        new(0, 12, 8),
    ];

    private readonly (bool Planted, double Shown, double Posed)[] _lastFeet = [default, default];
    private double _strides;

    public ReadOnlySpan<Vector3> Bones => _bones;

    public double Travel { get; private set; }

    public float WalkRate { get; set; } = 1;

    /// <summary>Seconds into the jab's clip, while that plays.</summary>
    public double? JabPosition { get; set; }

    public bool FistTouchesFoe => _bones[RightHand].X > 60;

    public double ShownSlide { get; private set; }

    public double PosedSlide { get; private set; }

    public void Animate()
    {
        AnimateWalk();
        AnimateJab();
    }

    /// <summary>Stands for leg IK. It only adds up how far the planted feet slide.</summary>
    public void PlaceFoot(int side, Vector3 offset, bool planted)
    {
        double posed = Travel + (double)Scale * _bones[LeftFoot + side].X;
        double shown = posed + (double)Scale * offset.X;
        if (planted && _lastFeet[side].Planted)
        {
            ShownSlide += Math.Abs(shown - _lastFeet[side].Shown);
            PosedSlide += Math.Abs(posed - _lastFeet[side].Posed);
        }
        _lastFeet[side] = (planted, shown, posed);
    }

    private static double Ease(double progress)
    {
        progress = Math.Clamp(progress, 0, 1);
        return progress * progress * (3 - 2 * progress);
    }

    // A stride takes a second. Each foot is down for 60% of it, and meanwhile goes back by 70 cm.
    private void AnimateWalk()
    {
        _strides += WalkRate * FrameSeconds;
        Travel += Speed * FrameSeconds;
        for (int side = 0; side < 2; side++)
        {
            ref Vector3 foot = ref _bones[LeftFoot + side];
            double phase = (_strides + 0.5 * side) % 1;
            double swing = Math.Max(phase - 0.6, 0) / 0.4;
            foot.X = (float)(35 - 70 * phase / 0.6 + 70 / 0.6 * Ease(swing));
            foot.Z = (float)(8 + 60 * swing * (1 - swing));
        }
    }

    // The fist goes out from 0.1 to 0.25 s, and comes back from 0.3 s.
    private void AnimateJab()
    {
        ref Vector3 fist = ref _bones[RightHand];
        double reach = JabPosition is double at
            ? 50 * (Ease((at - 0.1) / 0.15) - Ease((at - 0.3) / 0.3))
            : 0.8 * (fist.X - 20);
        fist.X = (float)(20 + reach);
    }
}
