namespace Sixphase.Tests;

/// <summary>Each call reaches its function in the SDK, with its arguments.</summary>
internal static class CallTests
{
    public static void AJabOpensAndClosesItsWindow()
    {
        using var boxer = new Boxer();
        boxer.Character.StartMontage(ulong.MaxValue, new("jab"));
        var events = boxer.Play(30);
        Same([Boxer.Id], events.Select(each => each.CharacterId).Distinct());
        Same([true, false], events.Windows().Select(each => each.Open));
        Same(
            [("right_arm", "jab", ulong.MaxValue)],
            events.Windows().Select(each => (each.Region, each.Context, each.Montage)).Distinct());
        Near(0.13, events.Windows()[1].Time - events.Windows()[0].Time);
    }

    public static void EachWayToStopOrSlowAPlayHasItsEffect()
    {
        (bool Montage, Action<Character> Change, string Outcome)[] cases =
        [
            (true, it => it.BlendOutMontage(1), "whole"),
            (true, it => it.InterruptMontage(1), "cut at 10"),
            (true, it => it.EndMontage(1), "cut at 11"),
            (true, it => it.SetMontageRate(1, 0), "open"),
            (false, it => it.CancelAction(), "cut at 10"),
            (false, it => it.EndAction(), "cut at 11"),
            (false, it => it.SetActionRate(0), "open"),
            (false, it => it.Reset(), "cut at 10"),
            (false, it => it.Close(), "cut at 10"),
        ];
        Same(cases.Select(it => it.Outcome), cases.Select(it => Outcome(it.Montage, it.Change)));
    }

    public static void AReportedJumpIsNoMotion()
    {
        Check(MovesAfterAJump(_ => { }), "an unreported jump was not read as motion");
        Check(!MovesAfterAJump(it => it.ReportTeleport()), "a teleport was");
        Check(!MovesAfterAJump(it => it.ReportStateTransition()), "a transition was");
    }

    public static void APreviewWaitsForAdvance()
    {
        using var boxer = new Boxer();
        boxer.Client.Open(Boxer.Id, "boxer", "in the editor", preview: true);
        Equal(0, boxer.Play(1).Count);
        boxer.Character.Advance(boxer.Time);
        Equal(2, boxer.Drain().Of(EventKind.FootOffset).Count());
    }

    public static void RotationsAndScalesMoveAPointWithAnOffset()
    {
        const double Far = 1e9 + 0.25;
        using var client = new SixphaseClient(new() { InProcess = true });
        client.DefineProfile(new("sword")
        {
            Regions = [new("tip") { Points = [new("hilt") { Offset = new(10, 0, 0) }] }],
            Actions = [new("cut") { Hits = [new("tip", 0, 1) { Strength = 1 }] }],
        });
        Character sword = client.Open(0, "sword");
        Same(["hilt"], sword.GetRequiredBones());
        var quarter = Quaternion.CreateFromAxisAngle(Vector3.UnitZ, MathF.PI / 2);
        sword.StartAction(new("cut"));
        sword.Submit(new()
        {
            Positions = [new(1, 0, 0)],
            Rotations = [quarter],
            Scales = [new(2)],
            Component = new() { Position = new(Far, 0, 0), Rotation = quarter, Scale = new(3) },
        });
        Double3 tip = client.Await(EventKind.HitWindow).HitWindow.Position;
        Near(Far - 60, tip.X);
        Near(3, tip.Y);
    }

    public static void APlayRateFollowsSpeedGaitCrouchAndScale()
    {
        using var client = new SixphaseClient(new() { InProcess = true });
        client.DefineProfile(
            new("p") { RateMode = RateMode.Als, RunSpeed = 200, CrouchSpeed = 100 });
        client.Open(1, "p").RequestPlayRate(300, gait: 2, crouch: 1, scale: 2);
        PlayRate answer = client.Await(EventKind.PlayRate).PlayRate;
        Equal((0.75f, 1.5f, null), (answer.Rate, answer.CrouchRate, answer.Slide));
    }

    public static void ACompiledProfileLoads()
    {
        using var client = new SixphaseClient(new() { InProcess = true });
        client.LoadProfile(File.ReadAllBytes("tests/fixtures/profile-0.1-hits.bin"));
        Check(client.Open(1, "fencer").GetRequiredBones().Length > 0, "it has no bones");
    }

    public static void AProfileOfManyActionsKeepsEachOnesHits()
    {
        using var client = new SixphaseClient(new() { InProcess = true });
        Hit[] all = [.. Enumerable.Range(0, 16).Select(i => new Hit("right_arm", i, i + 0.5f))];
        var actions =
            Enumerable.Range(0, 1000).Select(i => new PinnedAction($"{i}") { Hits = all });
        client.DefineProfile(new("p") { Skeleton = Boxer.BoneNames, Actions = [.. actions] });
        var hits = new ActiveHit[SixphaseClient.MaxHits];
        Equal(16, client.HitsAt("p", "0", 0, 20, hits));
        Equal(("right_arm", 16, 15f), (hits[15].Region, hits[15].Hit, hits[15].Open));
        Equal(1, client.HitsAt("p", "999", 2.1f, 2.2f, hits));
        Equal(0, client.HitsAt("p", "unknown", 0, 20, hits));
    }

    public static void PollFillsASpanOfAnyLength()
    {
        using var boxer = new Boxer();
        foreach (int room in new[] { 0, 1, 31, 32, 33, 64, 70, 100 })
        {
            for (int i = 0; i < 70; i++)
            {
                boxer.Character.RequestPlayRate(100 + i);
            }
            var events = new SixphaseEvent[room];
            int count = boxer.Client.Poll(events);
            Equal(Math.Min(room, 70), count);
            var rates = events.Take(count).Concat(boxer.Drain()).Select(it => it.PlayRate.Rate);
            Equal(70, rates.Distinct().Count());
        }
    }

    public static void ALegBendsToItsTarget()
    {
        var leg = new Leg { Hip = new(0, 0, 90), Knee = new(0, 0, 45), KneeHint = -Vector3.UnitY };
        BentLeg bent = leg.BendTo(new(0, 0, 20));
        Near(20, bent.Ankle.Z);
        Check(bent.Knee.Y < -10, $"the knee is at {bent.Knee}");
        Vector3 thigh = Vector3.Transform(leg.Knee - leg.Hip, bent.ThighTurn);
        Near(0, Vector3.Distance(bent.Knee, leg.Hip + thigh));
    }

    private static string Outcome(bool montage, Action<Character> change)
    {
        using var boxer = new Boxer();
        if (montage)
        {
            boxer.Character.StartMontage(1, new("jab"));
        }
        else
        {
            boxer.Character.StartAction(new("jab"));
        }
        Equal(1, boxer.Play(10).Windows().Length);
        change(boxer.Character);
        return (boxer.Drain().Windows() is [_] told ? told : boxer.Play(30).Windows()) switch
        {
            [] => "open",
            [{ CutShort: true } window] => $"cut at {window.Time * 60:F0}",
            _ => "whole",
        };
    }

    private static bool MovesAfterAJump(Action<Character> report)
    {
        using var client = new SixphaseClient(new() { InProcess = true });
        Region head = new("head") { Points = [new("head")], WorldSpace = true };
        client.DefineProfile(new("p") { Regions = [head] });
        Character character = client.Open(1, "p");
        for (int frame = 0; frame < 60; frame++)
        {
            if (frame == 30)
            {
                report(character);
            }
            character.Submit(new() { Time = frame / 60.0, Positions = [new(frame < 30 ? 0 : 8)] });
            client.Flush();
        }
        return client.TryPoll(out _);
    }
}
