using System.Reflection;
using System.Runtime.InteropServices;
using Sixphase.Interop;
using Sixphase.Native;

namespace Sixphase.Tests;

/// <summary>Each property stands for the header's field or flag of its name.</summary>
internal static unsafe class FieldTests
{
    private const BindingFlags Hidden = BindingFlags.NonPublic | BindingFlags.Instance;

    public static void AnswersShowEachField()
    {
        Type[] answers =
        [
            typeof(Response),
            typeof(CycleEnd),
            typeof(PlayRate),
            typeof(Footfall),
            typeof(FootOffset),
            typeof(Forecast),
            typeof(HitWindow),
            typeof(Problem),
            typeof(ActiveHit),
            typeof(ClientState),
            typeof(BentLeg),
        ];
        foreach (Type answer in answers)
        {
            Type native = answer.GetField("_native", Hidden).FieldType;
            foreach (FieldInfo field in native.GetFields())
            {
                if (field.Name is not ("size" or "has_slide"))
                {
                    CheckShown(answer, field);
                }
            }
        }
    }

    public static void ArgumentsSetEachField()
    {
        Func<object>[] makers =
        [
            () => new ClientOptions(),
            () => new ActionOptions(),
            () => new Profile("a"),
            () => new Region("a"),
            () => new Foot("a"),
            () => new BonePoint("a"),
            () => new CurveKey(0, 0),
            () => new PinnedAction("a"),
            () => new Hit("a", 0, 0),
            () => new Strike("a", 0, 0, 0),
            () => new BoneTransform(),
        ];
        foreach (Func<object> make in makers)
        {
            HashSet<string> unset = [.. NativeOf(make()).Keys];
            foreach (PropertyInfo property in make().GetType().GetProperties())
            {
                if (property.CanWrite && property.Name != nameof(ClientOptions.Allocator))
                {
                    unset.ExceptWith(CheckSet(make(), property));
                }
            }
            Same([], unset.Except(["size", "reserved", "allocate", "release", "user"]));
        }
    }

    private static void CheckShown(Type answer, FieldInfo field)
    {
        PropertyInfo? property = answer.GetProperties().SingleOrDefault(p => Names(p, field.Name));
        Check(property is not null, $"{answer.Name} does not show {field.Name}");

        object native = Activator.CreateInstance(field.DeclaringType);
        object expected = property!.Name.ToUpperInvariant();
        if (!field.FieldType.IsPointer)
        {
            field.SetValue(native, SampleOf(field.FieldType));
            field.DeclaringType.GetField("has_slide")?.SetValue(native, 1u);
            expected = SampleOf(property.PropertyType);
        }
        ConstructorInfo make = answer.GetConstructors(Hidden).Single();
        var texts = make.GetParameters().Skip(1).Select(text => text.Name.ToUpperInvariant());
        object shown = property.GetValue(make.Invoke([native, .. texts]));
        Check(Equals(expected, shown), $"{answer.Name}.{property.Name} is {shown}");
    }

    /// <summary>Sets a property, and returns the fields that this changed.</summary>
    private static string[] CheckSet(object argument, PropertyInfo property)
    {
        Dictionary<string, object> before = NativeOf(argument);
        object sample = SampleOf(property.PropertyType);
        property.SetValue(argument, sample);
        Dictionary<string, object> after = NativeOf(argument);
        string[] changed = [.. after.Keys.Where(name => !Equals(before[name], after[name]))];

        bool right = (sample, changed) switch
        {
            (bool, ["flags"]) => $"{FlagOf(property)}" == $"{after["flags"]}",
            (Stage[], ["stages"]) => Equals(1u << (int)Stage.Accelerate, after["stages"]),
            (CurveKey[], [var curve]) => Names(property, curve) && after[curve] is (nuint)1,
            (Array, [_, _]) => changed.Any(name => Names(property, name))
                && changed.Any(name => after[name] is 1u or (nuint)1),
            (_, ["time"]) => property.Name == nameof(CurveKey.Speed),
            (_, [var name]) => Names(property, name) && Equals(sample, after[name]),
            _ => false,
        };
        Check(right, $"{argument}.{property.Name} changed [{string.Join(", ", changed)}]");
        return changed;
    }

    private static bool Names(PropertyInfo property, string field) =>
        Shouted(property.Name).Equals(field, StringComparison.OrdinalIgnoreCase);

    private static object FlagOf(PropertyInfo property) => typeof(Constants).GetFields()
        .Single(flag => flag.Name.Split('_', 3)[2] == Shouted(property.Name))
        .GetRawConstantValue();

    /// <summary>What the SDK would be given, with text for its pointers to text.</summary>
    private static Dictionary<string, object> NativeOf(object argument)
    {
        using var scratch = new Scratch();
        MethodInfo convert = argument.GetType().GetMethods(Hidden)
            .Single(method => method.Name.EndsWith("ToNative", StringComparison.Ordinal));
        object native = convert.Invoke(argument, [.. convert.GetParameters().Select(_ => scratch)]);
        return native.GetType().GetFields().ToDictionary(field => field.Name, ValueOf);

        object ValueOf(FieldInfo field) => field.FieldType switch
        {
            var type when type == typeof(byte*) =>
                Marshal.PtrToStringUTF8(PointerIn(native, field)) ?? "",
            { IsPointer: true } => PointerIn(native, field) != IntPtr.Zero,
            _ when field.GetValue(native) is sp_curve curve =>
                curve.keys == null ? 0 : curve.key_count,
            _ => field.GetValue(native),
        };
    }

    // Mono's FieldInfo.GetValue gives what a pointer points at.
    private static IntPtr PointerIn(object native, FieldInfo field)
    {
        byte* copy = stackalloc byte[Marshal.SizeOf(native)];
        Marshal.StructureToPtr(native, (IntPtr)copy, fDeleteOld: false);
        return *(IntPtr*)(copy + (int)Marshal.OffsetOf(native.GetType(), field.Name));
    }

    private static object SampleOf(Type type)
    {
        if (type.IsEnum)
        {
            return Enum.ToObject(type, 2);
        }
        object[] samples =
        [
            true,
            7,
            7u,
            7ul,
            0.25f,
            0.125,
            "é剣",
            new Vector3(1, 2, 3),
            new Double3(1, 2, 3),
            new Quaternion(1, 2, 3, 4),
            new[] { "a" },
            new[] { Stage.Accelerate },
            new[] { new Region("a") },
            new[] { new Foot("a") },
            new[] { new BonePoint("a") },
            new[] { new CurveKey(0, 0) },
            new[] { new PinnedAction("a") },
            new[] { new Hit("a", 0, 0) },
            new[] { new Strike("a", 0, 0, 0) },
        ];
        return samples.First((Nullable.GetUnderlyingType(type) ?? type).IsInstanceOfType);
    }
}
