namespace Sixphase.Tests;

/// <summary>A steady frame allocates nothing on the managed heap.</summary>
internal static class AllocationTests
{
    private const int Frames = 360;

    private static readonly string[] s_arm = ["right_arm"];

    public static void InProcess() => CheckSteady(null, bound: false);

    public static void WithAPoseSource() => CheckSteady(null, bound: true);

    public static void WithAServer() => CheckSteady(Server.Options(), bound: false);

    public static void TheMeterSeesOneSmallObject() =>
        Check(AllocatedBy(() => GC.KeepAlive(new object())) > 0, "it saw nothing");

    private static long AllocatedBy(Action action)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        action();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    private static void CheckSteady(ClientOptions? options, bool bound)
    {
        using var boxer = new Boxer(options);
        var batch = new SixphaseEvent[4];
        var hits = new ActiveHit[SixphaseClient.MaxHits];
        HashSet<EventKind> seen = [];
        Action<SixphaseEvent> read = Read;
        ulong montage = 0;
        if (bound)
        {
            boxer.Character.BindPoseSource(boxer);
        }

        Play();
        seen.Clear();
        Equal(0, AllocatedBy(Play));
        EventKind[] steady =
        [
            EventKind.Response,
            EventKind.CycleEnd,
            EventKind.PlayRate,
            EventKind.Footfall,
            EventKind.Forecast,
            EventKind.FootOffset,
            EventKind.HitWindow,
        ];
        Same([], steady.Except(seen));

        void Play()
        {
            for (int frame = 0; frame < Frames; frame++)
            {
                Attack(frame % 120);
                boxer.Animate();
                if (bound)
                {
                    boxer.Character.BonesFinal();
                }
                else
                {
                    boxer.Submit();
                }
                boxer.Character.RequestPlayRate(100);
                boxer.Client.HitsAt("boxer", "jab", 0.1f, 0.2f, hits);
                new Leg { Knee = Vector3.One, Ankle = 2 * Vector3.UnitZ }.BendTo(Vector3.UnitZ);
                foreach (SixphaseEvent news in batch.AsSpan(0, boxer.Client.Poll(batch)))
                {
                    Read(news);
                }
                Server.Exchange(boxer.Client, read);
            }
        }

        void Attack(int frame)
        {
            switch (frame)
            {
                case 10:
                    boxer.Character.StartMontage(++montage, new("jab") { Regions = s_arm });
                    break;
                case 20:
                    boxer.Character.SetMontageRate(montage, 0.5f);
                    break;
                case 60:
                    boxer.Character.EndMontage(montage);
                    boxer.Character.StartAction(new("jab"));
                    break;
                case 70:
                    boxer.Character.CancelAction();
                    break;
            }
        }

        void Read(SixphaseEvent news)
        {
            int letters = news.Kind switch
            {
                EventKind.Response => news.Response.Region.Length + news.Response.Context.Length,
                EventKind.CycleEnd => news.CycleEnd.Region.Length + news.CycleEnd.Context.Length,
                EventKind.Forecast => news.Forecast.Region.Length + news.Forecast.Context.Length,
                EventKind.HitWindow => news.HitWindow.Region.Length + news.HitWindow.Context.Length,
                EventKind.Footfall => news.Footfall.Foot.Length,
                EventKind.FootOffset => news.FootOffset.Foot.Length,
                EventKind.PlayRate => news.PlayRate.Rate > 0 ? 1 : 0,
                _ => 0,
            };
            if (letters > 0)
            {
                seen.Add(news.Kind);
            }
        }
    }
}
