using System.Linq.Expressions;
using System.Reflection;
using System.Runtime.InteropServices;
using Sixphase.Interop;

namespace Sixphase.Tests;

/// <summary>
/// The built assembly has nothing that IL2CPP forbids. That its calls are blittable follows from
/// <see cref="HeaderTests"/>.
/// </summary>
internal static class AheadOfTimeTests
{
    private static readonly Assembly s_binding = typeof(SixphaseClient).Assembly;

    private static readonly string[] s_safeNamespaces =
    [
        "System",
        "System.Collections",
        "System.Collections.Generic",
        "System.Numerics",
        "System.Runtime.CompilerServices",
        "System.Runtime.ExceptionServices",
        "System.Runtime.InteropServices",
        "System.Text",
        "System.Threading",
    ];

    // Their members can make code or types as the program runs.
    private static readonly Type[] s_dynamicTypes =
        [typeof(Activator), typeof(AppDomain), typeof(Delegate)];

    public static void ItReferencesOnlyNetStandard21() => Same(
        ["netstandard 2.1.0.0"],
        s_binding.GetReferencedAssemblies().Select(each => $"{each.Name} {each.Version}"));

    public static void ItUsesNoReflectionOrDynamicCode() => Same([], UnsafeTypesIn(s_binding));

    public static void TheScanFindsReflectionAndDynamicCode()
    {
        Type[] usedHere = [typeof(MethodInfo), typeof(Activator), typeof(Expression)];
        Same([], usedHere.Except(UnsafeTypesIn(typeof(AheadOfTimeTests).Assembly)));
    }

    public static void CallbacksAreStaticMarkedAndCdecl()
    {
        Delegate[] callbacks =
        [
            .. from type in Declarations.Types
               from field in type.GetFields(BindingFlags.NonPublic | BindingFlags.Static)
               where field.FieldType.Namespace == "Sixphase.Native"
               let callback = field.GetValue(null) as Delegate
               where callback is not null
               select callback,
        ];
        var declared = Declarations.Types.Where(typeof(Delegate).IsAssignableFrom);
        Same([], declared.Except(callbacks.Select(callback => callback.GetType())));
        foreach (Delegate callback in callbacks)
        {
            Type type = callback.GetType();
            Check(callback.Method.IsStatic, $"{callback.Method} is not static");
            var mark = callback.Method.GetCustomAttribute<MonoPInvokeCallbackAttribute>();
            Equal(type, mark?.DelegateType);
            Equal(
                CallingConvention.Cdecl,
                type.GetCustomAttribute<UnmanagedFunctionPointerAttribute>()?.CallingConvention);
        }
    }

    private static IEnumerable<Type> UnsafeTypesIn(Assembly assembly) =>
        ReferencedTypes(assembly.ManifestModule).Where(type =>
            !typeof(Attribute).IsAssignableFrom(type) && !type.IsEnum
            && (!s_safeNamespaces.Contains(type.Namespace) || s_dynamicTypes.Contains(type)));

    /// <summary>The metadata's table of all the types that it takes from elsewhere.</summary>
    private static List<Type> ReferencedTypes(Module module)
    {
        const int FirstTypeRef = 0x01000001;
        List<Type> types = [];
        try
        {
            while (true)
            {
                types.Add(module.ResolveType(FirstTypeRef + types.Count));
            }
        }
        catch (ArgumentOutOfRangeException)
        {
            return types;
        }
    }
}
