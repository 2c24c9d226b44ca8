using Sixphase;

namespace GameLoop;

/// <summary>Tells Sixphase what the giant does, and acts on the answers.</summary>
internal sealed class Game
{
    private const int HitStopFrames = 6;

    private readonly SixphaseClient _client;
    private readonly Character _character;
    private readonly Giant _giant = new();
    private readonly FootOffset[] _feet = new FootOffset[2];

    private ulong _montage; // a new one for each jab
    private int _frozenFrames;
    private bool _hitboxOn;
    private bool _mayHit; // its window has hit nobody yet

    // A humanoid needs no setup beyond its bone names. The jab's hit is pinned, as `sixphase
    // calibrate` pins those of your clips. Otherwise the first jab would have none.
    public Game(SixphaseClient client)
    {
        var hit = new Hit("right_arm", open: 0.13f, close: 0.26f) { Strength = 2.8f };
        client.DefineProfile(new Profile("humanoid")
        {
            Skeleton = Giant.BoneNames,
            PlantFeet = true,
            Actions = [new PinnedAction("jab") { Hits = [hit] }],
        });
        _client = client;
        _character = client.Open(7, "humanoid");
    }

    public void Play(int frame)
    {
        double time = frame * Giant.FrameSeconds;
        Fight(frame);
        _giant.Animate();
        Submit(time);

        _client.Flush();
        while (_client.TryPoll(out SixphaseEvent next))
        {
            React(next);
        }

        DealDamage(time);
        for (int side = 0; side < _feet.Length; side++)
        {
            _giant.PlaceFoot(side, _feet[side].Offset, _feet[side].Planted);
        }
    }

    public void Report()
    {
        Console.WriteLine($"walk: play it at rate {_giant.WalkRate:F2}");
        Console.WriteLine(
            $"feet: they slid {_giant.ShownSlide:F0} cm, " +
            $"and would have slid {_giant.PosedSlide:F0} cm unplanted");
    }

    // Sixphase is told what the montage does, before the pose that shows it.
    private void Fight(int frame)
    {
        if (frame is 10 or 70 or 130)
        {
            _giant.JabPosition = 0;
            _character.StartMontage(++_montage, new ActionOptions("jab"));
        }
        else if (frame is 81 or 135) // if its window is open, an event will close it
        {
            _giant.JabPosition = null;
            _character.InterruptMontage(_montage);
        }
        else if (_giant.JabPosition is not null)
        {
            AdvanceJab();
        }
    }

    private void AdvanceJab()
    {
        if (_frozenFrames > 0 && --_frozenFrames == 0)
        {
            _character.SetMontageRate(_montage, 1);
        }
        if (_frozenFrames == 0)
        {
            _giant.JabPosition += Giant.FrameSeconds;
        }
        if (_giant.JabPosition >= Giant.JabSeconds)
        {
            _giant.JabPosition = null;
            _character.EndMontage(_montage);
        }
    }

    private void Submit(double time)
    {
        _character.Submit(new Snapshot
        {
            Time = time,
            BoneNames = Giant.BoneNames,
            Positions = _giant.Bones,
            Component = new ComponentTransform
            {
                Position = new Double3(_giant.Travel, 0, 0),
                Scale = new Vector3(Giant.Scale),
            },
            AppliedRate = _giant.WalkRate,
        });
        _character.RequestPlayRate(Giant.Speed);
    }

    private void React(in SixphaseEvent news)
    {
        switch (news.Kind)
        {
            case EventKind.HitWindow:
                SwitchHitbox(news.HitWindow);
                break;
            case EventKind.Footfall when news.Footfall.Down:
                Console.WriteLine($"{news.Footfall.Time:F2} s  footstep: {news.Footfall.Foot}");
                break;
            case EventKind.FootOffset: // from a server it is a frame late, and some slide remains
                _feet[news.FootOffset.Index] = news.FootOffset;
                break;
            case EventKind.PlayRate:
                _giant.WalkRate = news.PlayRate.Rate;
                break;
            case EventKind.CutOff: // the SDK answers in the server's place, so just play on
                Console.Error.WriteLine($"GameLoop: {news.Problem.Message}");
                break;
            case EventKind.Refusal or EventKind.Disconnected:
                throw new SixphaseException(news.Problem.Status, news.Problem.Message);
        }
    }

    // With several hits at once, as of two fists, keep a hitbox for each Montage and Hit.
    private void SwitchHitbox(HitWindow window)
    {
        _hitboxOn = window.Open;
        if (window.Open || window.CutShort)
        {
            _mayHit = window.Open;
        }
        Console.WriteLine(
            $"{window.Time:F2} s  {window.Context} {window.Montage}: {window.Region}'s hitbox " +
            (window.Open ? "on" : window.CutShort ? "off, cut short" : "off"));
    }

    // After the frame's events. A window that has closed in this frame gets one last test, since in
    // a slow frame it may also have opened in it.
    private void DealDamage(double time)
    {
        if (_mayHit && _giant.FistTouchesFoe)
        {
            _mayHit = false;
            _frozenFrames = HitStopFrames + 1;
            _character.SetMontageRate(_montage, 0);
            Console.WriteLine($"{time:F2} s  jab {_montage}: it lands, with a hit-stop");
        }
        _mayHit &= _hitboxOn;
    }
}
