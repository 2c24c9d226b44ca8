using System.Reflection;

namespace Sixphase.Tests;

/// <summary>
/// Runs each public method of the classes named "...Tests", or those whose name contains the first
/// argument. It prints a line for each, which begins with "passed" or "FAILED".
/// </summary>
internal static class Runner
{
    private static int Main(string[] args)
    {
        const BindingFlags Own =
            BindingFlags.Public | BindingFlags.Static | BindingFlags.DeclaredOnly;
        bool[] outcomes =
        [
            .. from type in typeof(Runner).Assembly.GetTypes()
               where type.Name.EndsWith("Tests", StringComparison.Ordinal)
               from test in type.GetMethods(Own)
               let name = $"{type.Name}.{test.Name}"
               where name.Contains(args.FirstOrDefault() ?? "", StringComparison.Ordinal)
               select Passes(name, test),
        ];
        return outcomes.Length > 0 && outcomes.All(passed => passed) ? 0 : 1;
    }

    private static bool Passes(string name, MethodInfo test)
    {
        try
        {
            test.Invoke(null, null);
            Console.WriteLine($"passed {name}");
            return true;
        }
        catch (TargetInvocationException failure)
        {
            Console.WriteLine($"FAILED {name}: {failure.InnerException}");
            return false;
        }
    }
}
