namespace Sixphase.Tests;

/// <summary>A client with one humanoid, who walks and swings its right fist to and fro.</summary>
internal sealed class Boxer : IDisposable, IPoseSource
{
    public const ulong Id = ulong.MaxValue - 1;

    public static readonly string[] BoneNames =
        ["pelvis", "spine_03", "head", "hand_l", "hand_r", "foot_l", "foot_r"];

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

    private int _frame;

    public Boxer(ClientOptions? options = null, string context = "jab")
    {
        Client = new SixphaseClient(options ?? new ClientOptions { InProcess = true });
        var jab = new PinnedAction(context)
        {
            Hits = [new Hit("right_arm", 0.13f, 0.26f) { Strength = 2.8f }],
            Strikes = [new Strike("right_arm", 0.1f, 0.2f, 0.25f) { Strength = 2.8f }],
        };
        Client.DefineProfile(
            new("boxer") { Skeleton = BoneNames, PlantFeet = true, Actions = [jab] });
        Character = Client.Open(Id, "boxer");
    }

    public SixphaseClient Client { get; }

    public Character Character { get; }

    /// <summary>Runs in each member of the pose source, and is given its name.</summary>
    public Action<string>? OnRead { get; set; }

    public double Time => Read(nameof(Time), Seconds);

    public float AppliedRate => Read(nameof(AppliedRate), 1f);

    public Footing Footing => Read(nameof(Footing), Footing.Ground);

    public ComponentTransform Component =>
        Read(nameof(Component), new ComponentTransform { Position = new(100 * Seconds, 0, 0) });

    private double Seconds => _frame / 60.0;

    public int FindBone(string name) => Read(nameof(FindBone), Array.IndexOf(BoneNames, name));

    public bool TryReadBone(int index, ref BoneTransform bone)
    {
        bone.Position = _bones[index];
        return Read(nameof(TryReadBone), true);
    }

    public void Dispose() => Client.Dispose();

    public void Animate()
    {
        _frame++;
        _bones[4].X = 20 + (float)(50 * Math.Pow(Math.Max(Math.Sin(Math.PI * Seconds), 0), 8));
        for (int side = 0; side < 2; side++)
        {
            double phase = (Seconds + 0.5 * side) % 1;
            double swing = Math.Max(phase - 0.6, 0) / 0.4;
            _bones[5 + side].X = (float)(30 - 100 * phase + 100 * swing * swing * (3 - 2 * swing));
            _bones[5 + side].Z = (float)(8 + 60 * swing * (1 - swing));
        }
    }

    public void Submit() => Character.Submit(new Snapshot
    {
        Time = Time,
        BoneNames = BoneNames,
        Positions = _bones,
        Component = Component,
        AppliedRate = AppliedRate,
        Footing = Footing,
    });

    public List<SixphaseEvent> Drain()
    {
        Client.Flush();
        List<SixphaseEvent> events = [];
        while (Client.TryPoll(out SixphaseEvent next))
        {
            events.Add(next);
        }
        return events;
    }

    /// <summary>Plays so many frames, each sent by <see cref="Submit"/> or as given.</summary>
    public List<SixphaseEvent> Play(int frames, Action? send = null)
    {
        List<SixphaseEvent> events = [];
        for (int i = 0; i < frames; i++)
        {
            Animate();
            (send ?? Submit)();
            events.AddRange(Drain());
        }
        return events;
    }

    private T Read<T>(string member, T answer)
    {
        OnRead?.Invoke(member);
        return answer;
    }
}
