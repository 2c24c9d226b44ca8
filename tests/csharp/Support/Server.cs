namespace Sixphase.Tests;

/// <summary>The sixphased that scripts/csharp has started, with TLS and a token.</summary>
internal static class Server
{
    public static ClientOptions Options() => new()
    {
        Address = Setting("TEST_ADDRESS"),
        CaPem = File.ReadAllText(Path.Combine(Setting("TEST_FOLDER"), "cert.pem")),
        ServerName = "sixphase.test",
        Token = Setting("TEST_TOKEN"),
    };

    /// <summary>Flushes, and polls until every tick is answered, with no allocation.</summary>
    public static void Exchange(SixphaseClient client, Action<SixphaseEvent> read)
    {
        client.Flush();
        for (int waits = 0; waits < 30_000; waits++)
        {
            while (client.TryPoll(out SixphaseEvent next))
            {
                read(next);
            }
            if (client.GetState() is { Connection: Connection.Connected, TicksInFlight: 0 })
            {
                return;
            }
            Thread.Sleep(1);
        }
        throw new TimeoutException($"the server did not answer: {client.GetState().Cause}");
    }
}
