using System.Text.RegularExpressions;

namespace Sixphase.Tests;

/// <summary>What tests assert with.</summary>
internal static class Checks
{
    public static void Check(bool holds, string otherwise)
    {
        if (!holds)
        {
            throw new InvalidDataException(otherwise);
        }
    }

    public static void Equal<T>(T expected, T actual) =>
        Check(Equals(expected, actual), $"expected {expected}, but got {actual}");

    public static void Same<T>(IEnumerable<T> expected, IEnumerable<T> actual) =>
        Equal($"[{string.Join(", ", expected)}]", $"[{string.Join(", ", actual)}]");

    public static void Near(double expected, double actual) =>
        Check(Math.Abs(expected - actual) < 1e-3, $"expected about {expected}, but got {actual}");

    public static void Mentions(string part, string text) =>
        Check(text.Contains(part, StringComparison.Ordinal), $"\"{text}\" lacks \"{part}\"");

    public static T Throws<T>(Action action)
        where T : Exception
    {
        try
        {
            action();
        }
        catch (T failure) when (failure.GetType() == typeof(T))
        {
            return failure;
        }
        throw new InvalidDataException($"no {typeof(T).Name} was thrown");
    }

    /// <summary>Returns the SDK's sentence.</summary>
    public static string Refused(Status status, Action action)
    {
        SixphaseException failure = Throws<SixphaseException>(action);
        Equal(status, failure.Status);
        return failure.Message;
    }

    /// <summary>What scripts/csharp has set.</summary>
    public static string Setting(string name) => Environment.GetEnvironmentVariable(name)
        ?? throw new InvalidOperationException($"{name} is not set; run ./dev csharp");

    /// <summary>"CutShort" as "CUT_SHORT".</summary>
    public static string Shouted(string name) =>
        Regex.Replace(name, "(?<=.)[A-Z]", "_$0").ToUpperInvariant();
}
