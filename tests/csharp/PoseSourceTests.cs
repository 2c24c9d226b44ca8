namespace Sixphase.Tests;

/// <summary>The SDK calls back into C#.</summary>
internal static class PoseSourceTests
{
    public static void ItGivesTheEventsOfSnapshots()
    {
        using Boxer submitted = new(), bound = new();
        bound.Character.BindPoseSource(bound);
        GC.Collect();
        var expected = submitted.Play(120);
        Check(expected.Of(EventKind.Footfall).Any(), "it made no step");
        Same(
            expected.Select(Events.Describe),
            bound.Play(120, bound.Character.BonesFinal).Select(Events.Describe));
    }

    public static void AnExceptionComesOutAndNoPoseGoesIn()
    {
        using var boxer = new Boxer();
        boxer.Character.BindPoseSource(boxer);
        string[] members = ["TryReadBone", "Component", "Time", "AppliedRate", "Footing"];
        foreach (string member in members)
        {
            boxer.Animate();
            boxer.OnRead = FailIn(member);
            var failure = Throws<FormatException>(boxer.Character.BonesFinal);
            Mentions(nameof(FailIn), failure.StackTrace);
            Equal(0, boxer.Drain().Count);

            boxer.OnRead = null;
            boxer.Character.BonesFinal();
            Equal(2, boxer.Drain().Of(EventKind.FootOffset).Count());
        }
    }

    public static void AFailedBindingKeepsTheEarlierSource()
    {
        using Boxer boxer = new(), broken = new() { OnRead = FailIn("FindBone") };
        boxer.Character.BindPoseSource(boxer);
        Throws<FormatException>(() => boxer.Character.BindPoseSource(broken));
        Near(1 / 60.0, boxer.Play(1, boxer.Character.BonesFinal).Last().FootOffset.Time);
    }

    public static void ItCannotCallItsClient()
    {
        using var boxer = new Boxer();
        boxer.Character.BindPoseSource(boxer);
        boxer.OnRead = _ => boxer.Character.Close();
        Throws<InvalidOperationException>(boxer.Character.BonesFinal);
    }

    public static void ItCanDriveAnotherClient()
    {
        using Boxer outer = new(), inner = new();
        outer.Character.BindPoseSource(outer);
        inner.Character.BindPoseSource(inner);
        outer.OnRead = _ => inner.Play(1, inner.Character.BonesFinal);
        Near(1 / 60.0, outer.Play(1, outer.Character.BonesFinal).Last().FootOffset.Time);
    }

    public static void UnbindingAndReopeningLetItGo()
    {
        using var boxer = new Boxer();
        Action reopen = () => boxer.Client.Open(Boxer.Id, "boxer");
        foreach (Action unbind in new[] { boxer.Character.UnbindPoseSource, reopen })
        {
            boxer.Character.BindPoseSource(boxer);
            unbind();
            Equal(0, boxer.Client.PoseSources.Count);
            Refused(Status.BadCommand, boxer.Character.BonesFinal);
        }
    }

    private static Action<string> FailIn(string member) =>
        name => _ = name == member ? throw new FormatException() : name;
}
