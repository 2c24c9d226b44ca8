namespace Sixphase.Tests;

/// <summary>A mistake gives an exception, and the client works on.</summary>
internal static class MisuseTests
{
    public static void ARefusalCarriesTheStatusAndTheSentence()
    {
        using var boxer = new Boxer();
        Mentions("sp_open", Refused(Status.NoSession, boxer.Client.GetCharacter(5).Reset));
        Mentions("\"剣士\"", Refused(Status.NoProfile, () => boxer.Client.Open(1, "剣士")));
        Refused(Status.NotFinite, () => boxer.Character.RequestPlayRate(float.NaN));
        Refused(Status.BadProfile, () => boxer.Client.LoadProfile([0xff]));
        var staged = new Profile("p") { Skeleton = Boxer.BoneNames, Stages = [(Stage)33] };
        Mentions("stages", Refused(Status.BadProfile, () => boxer.Client.DefineProfile(staged)));
        Refused(Status.NotFinite, () => default(Leg).BendTo(new Vector3(float.NaN)));
        CheckWorks(boxer);
    }

    public static void EveryCallAfterDisposeThrows()
    {
        using var boxer = new Boxer();
        boxer.Client.Dispose();
        boxer.Client.Dispose();
        (SixphaseClient client, Character character) = (boxer.Client, boxer.Character);
        Action[] calls =
        [
            () => client.GetState(),
            () => client.DefineProfile(new("p")),
            () => client.LoadProfile([]),
            () => client.Open(1, "boxer"),
            client.Flush,
            () => client.HitsAt("boxer", "jab", 0, 1, new ActiveHit[16]),
            () => client.TryPoll(out _),
            () => client.Poll(new SixphaseEvent[1]),
            character.Close,
            () => character.GetRequiredBones(),
            character.Reset,
            () => character.Advance(0),
            boxer.Submit,
            () => character.BindPoseSource(boxer),
            character.UnbindPoseSource,
            character.BonesFinal,
            () => character.StartAction(),
            character.CancelAction,
            character.EndAction,
            () => character.SetActionRate(1),
            () => character.StartMontage(1),
            () => character.BlendOutMontage(1),
            () => character.InterruptMontage(1),
            () => character.EndMontage(1),
            () => character.SetMontageRate(1, 1),
            character.ReportStateTransition,
            character.ReportTeleport,
            () => character.RequestPlayRate(1),
        ];
        foreach (Action call in calls)
        {
            Equal(nameof(SixphaseClient), Throws<ObjectDisposedException>(call).ObjectName);
        }
    }

    public static void ACharacterOfNoClientThrows() =>
        Throws<InvalidOperationException>(default(Character).Close);

    public static void SpansOfTheWrongLengthThrow()
    {
        using var boxer = new Boxer();
        Character character = boxer.Character;
        var seven = new Vector3[7];
        Throws<ArgumentException>(
            () => character.Submit(new() { Positions = seven, Rotations = new Quaternion[6] }));
        Throws<ArgumentException>(
            () => character.Submit(new() { Positions = seven, Scales = new Vector3[8] }));
        Throws<ArgumentException>(() => character.Submit(new() { BoneNames = Boxer.BoneNames }));
        Refused(Status.LengthMismatch, () => character.Submit(new() { Positions = [default] }));
        Refused(Status.LengthMismatch, () => character.Submit(default));
        Throws<ArgumentException>(
            () => boxer.Client.HitsAt("boxer", "jab", 0, 1, new ActiveHit[15]));
        CheckWorks(boxer);
    }

    public static void TextThatCCannotHoldThrows()
    {
        using var boxer = new Boxer();
        foreach (string text in new[] { "jab\0x", "\ud83d", "\ud83dx", "x\udde1", "\udde1\ud83d" })
        {
            Throws<ArgumentException>(() => boxer.Character.StartAction(new(text)));
            Throws<ArgumentException>(() => boxer.Client.Open(1, "boxer", text));
            Throws<ArgumentException>(
                () => boxer.Client.DefineProfile(new("p") { Skeleton = [text] }));
            Throws<ArgumentException>(() => boxer.Character.Submit(
                new() { BoneNames = new[] { text }, Positions = new Vector3[1] }));
        }
        Throws<SixphaseException>(() => boxer.Character.StartAction(new(new string('x', 100_000))));
        CheckWorks(boxer);
    }

    public static void ABadTokenIsNotQuoted()
    {
        var options = new ClientOptions { InProcess = true, Token = "secret\0" };
        var failure = Throws<ArgumentException>(() => new SixphaseClient(options).Dispose());
        Check(!failure.Message.Contains("secret", StringComparison.Ordinal), failure.Message);
    }

    public static void NullThrows()
    {
        using var boxer = new Boxer();
        SixphaseClient client = boxer.Client;
        Throws<ArgumentNullException>(() => new SixphaseClient(null!).Dispose());
        Throws<ArgumentNullException>(() => client.DefineProfile(null!));
        Throws<ArgumentNullException>(() => client.DefineProfile(new("p") { Regions = [null!] }));
        Throws<ArgumentNullException>(() => client.DefineProfile(new("p") { Skeleton = [null!] }));
        Throws<ArgumentNullException>(() => client.Open(1, null!));
        Throws<ArgumentNullException>(() => boxer.Character.BindPoseSource(null!));
        CheckWorks(boxer);
    }

    public static void TheWrongKindOfEventThrows()
    {
        using var boxer = new Boxer();
        boxer.Character.StartAction(new("jab"));
        boxer.Character.RequestPlayRate(100);
        var events = boxer.Play(120).Append(default).GroupBy(each => each.Kind).ToList();
        Equal(8, events.Count);
        Dictionary<EventKind, Func<SixphaseEvent, object>> readers = new()
        {
            [EventKind.Response] = news => news.Response,
            [EventKind.CycleEnd] = news => news.CycleEnd,
            [EventKind.PlayRate] = news => news.PlayRate,
            [EventKind.Refusal] = news => news.Problem,
            [EventKind.Footfall] = news => news.Footfall,
            [EventKind.Forecast] = news => news.Forecast,
            [EventKind.FootOffset] = news => news.FootOffset,
            [EventKind.HitWindow] = news => news.HitWindow,
        };
        foreach (SixphaseEvent news in events.Select(kind => kind.First()))
        {
            foreach (EventKind other in readers.Keys.Except([news.Kind]))
            {
                Throws<InvalidOperationException>(() => readers[other](news));
            }
        }
    }

    public static void ASecondThreadThrows()
    {
        using var boxer = new Boxer();
        boxer.OnRead = _ =>
            Task.Run(() => Throws<InvalidOperationException>(boxer.Client.Flush)).Wait();
        boxer.Character.BindPoseSource(boxer);
        boxer.OnRead = null;
        CheckWorks(boxer);
    }

    private static void CheckWorks(Boxer boxer)
    {
        boxer.Character.StartMontage(1, new("jab"));
        Same([true, false], boxer.Play(30).Windows().Select(window => window.Open));
    }
}
