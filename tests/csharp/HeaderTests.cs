namespace Sixphase.Tests;

/// <summary>The binding and sixphase.h declare the same structs, values and functions.</summary>
internal static class HeaderTests
{
    private static string[] Header =>
        File.ReadAllLines(Path.Combine(Setting("TEST_FOLDER"), "header.txt"));

    public static void TheBindingHasAllOfTheHeader() =>
        Same([], Header.Except(Declarations.Lines()));

    public static void TheHeaderHasAllOfTheBinding() =>
        Same([], Declarations.Lines().Except(Header));
}
