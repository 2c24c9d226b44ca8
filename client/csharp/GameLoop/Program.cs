// A giant walks and throws three jabs. Sixphase switches its fist's hitbox, sounds its footsteps,
// and keeps its feet from sliding. The first jab lands and has a hit-stop, the second is
// interrupted in mid-swing, and the third before it can do harm.
//
//     GameLoop            in this process
//     GameLoop ADDRESS    on the sixphased that listens there
using System.Globalization;
using GameLoop;
using Sixphase;

CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
string? address = args.FirstOrDefault();
try
{
    var options = new ClientOptions { InProcess = address is null, Address = address };
    using var client = new SixphaseClient(options);
    var game = new Game(client);
    for (int frame = 0; frame < 180; frame++)
    {
        game.Play(frame);
        if (address is not null) // in process, there is nothing to wait for
        {
            Thread.Sleep(TimeSpan.FromSeconds(Giant.FrameSeconds));
        }
    }
    game.Report();
    return 0;
}
catch (SixphaseException failure)
{
    Console.Error.WriteLine($"GameLoop: {failure.Message}");
    return 1;
}
