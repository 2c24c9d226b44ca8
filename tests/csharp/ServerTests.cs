namespace Sixphase.Tests;

/// <summary>The options reach a server, and its troubles come back as events.</summary>
internal static class ServerTests
{
    public static void ItAnswersThroughTlsWithAToken()
    {
        using var boxer = new Boxer(Server.Options());
        Server.Exchange(boxer.Client, _ => { });
        boxer.Character.RequestPlayRate(150);
        boxer.Client.Flush();
        Near(1, boxer.Client.Await(EventKind.PlayRate).PlayRate.Rate);
        Server.Exchange(boxer.Client, _ => { });
        Check(boxer.Client.GetState().TicksAnswered > 0, "the server answered no tick");
    }

    public static void AWrongTokenEndsTheClient()
    {
        ClientOptions options = Server.Options();
        options.Token = new string('0', 32);
        using var client = new SixphaseClient(options);
        Problem problem = client.Await(EventKind.Disconnected).Problem;
        Equal(Status.Disconnected, problem.Status);
        Mentions("token", problem.Message);
        Equal(problem.Message, Refused(Status.Disconnected, client.Flush));
        Equal(Connection.Ended, client.GetState().Connection);
    }

    public static void WithNoServerTheGamePlaysOn()
    {
        using var boxer = new Boxer(new() { Address = $"unix:{Setting("TEST_FOLDER")}/absent" });
        Mentions("absent", boxer.Client.Await(EventKind.CutOff).Problem.Message);
        Mentions("absent", boxer.Client.GetState().Cause);
        Equal(20, boxer.Play(10).Of(EventKind.FootOffset).Count());
    }
}
