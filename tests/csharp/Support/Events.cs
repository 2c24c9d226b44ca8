using System.Diagnostics;

namespace Sixphase.Tests;

/// <summary>Ways to pick, compare and wait for events.</summary>
internal static class Events
{
    public static IEnumerable<SixphaseEvent> Of(
        this IEnumerable<SixphaseEvent> events, EventKind kind) =>
        events.Where(each => each.Kind == kind);

    public static HitWindow[] Windows(this IEnumerable<SixphaseEvent> events) =>
        [.. events.Of(EventKind.HitWindow).Select(each => each.HitWindow)];

    /// <summary>Its kind and every property of what it tells.</summary>
    public static string Describe(SixphaseEvent news)
    {
        object told = typeof(SixphaseEvent).GetProperty($"{news.Kind}").GetValue(news);
        var values = told.GetType().GetProperties().Select(property => property.GetValue(told));
        return $"{news.Kind} {string.Join(' ', values)}";
    }

    public static SixphaseEvent Await(this SixphaseClient client, EventKind kind)
    {
        for (var clock = Stopwatch.StartNew(); clock.Elapsed.TotalSeconds < 30;)
        {
            if (!client.TryPoll(out SixphaseEvent next))
            {
                Thread.Sleep(1);
            }
            else if (next.Kind == kind)
            {
                return next;
            }
        }
        throw new TimeoutException($"no {kind} came");
    }
}
