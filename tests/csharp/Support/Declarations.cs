using System.Globalization;
using System.Reflection;
using System.Runtime.InteropServices;
using Sixphase.Native;

namespace Sixphase.Tests;

/// <summary>What the binding declares of the C API, in the lines of header.py's listing.</summary>
internal static class Declarations
{
    private static readonly Dictionary<Type, (string Name, string Prefix)> s_enums = new()
    {
        [typeof(Status)] = ("sp_status", "SP_"),
        [typeof(Connection)] = ("sp_connection", "SP_CONNECTION_"),
        [typeof(Axis)] = ("sp_axis", "SP_AXIS_"),
        [typeof(Stage)] = ("sp_stage", "SP_STAGE_"),
        [typeof(RateMode)] = ("sp_rate_mode", "SP_RATE_MODE_"),
        [typeof(Interpolation)] = ("sp_interpolation", "SP_INTERPOLATION_"),
        [typeof(Footing)] = ("sp_footing", "SP_FOOTING_"),
        [typeof(EndReason)] = ("sp_end_reason", "SP_END_"),
        [typeof(FootfallKind)] = ("sp_footfall_kind", "SP_FOOTFALL_"),
        [typeof(EventKind)] = ("sp_event_kind", "SP_EVENT_"),
    };

    // Each is blittable, so a bool, a char, a string or any other class can match no header.
    private static readonly Dictionary<Type, string> s_plainTypes = new()
    {
        [typeof(void)] = "void",
        [typeof(byte)] = "char",
        [typeof(int)] = "int32_t",
        [typeof(uint)] = "uint32_t",
        [typeof(ulong)] = "uint64_t",
        [typeof(nuint)] = "size_t",
        [typeof(float)] = "float",
        [typeof(double)] = "double",
        [typeof(Vector3)] = "float[3]",
        [typeof(Quaternion)] = "float[4]",
        [typeof(Double3)] = "double[3]",
        [typeof(Double4)] = "double[4]",
        [typeof(sp_active_hit_array)] =
            $"sp_active_hit[{typeof(sp_active_hit_array).GetFields().Length}]",
    };

    public static Type[] Types { get; } = typeof(SixphaseClient).Assembly.GetTypes();

    public static IEnumerable<MethodInfo> Methods => Types.SelectMany(type => type.GetMethods(
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static));

    public static IEnumerable<MethodInfo> Imports =>
        Methods.Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl));

    public static IEnumerable<string> Lines() =>
    [
        .. Types.Where(IsStruct).SelectMany(LinesOfStruct),
        .. Types.Where(type => type.IsEnum).SelectMany(LinesOfEnum),
        .. typeof(Constants).GetFields().Select(each => $"value {each.Name} = {ValueOf(each)}"),
        .. Imports.Select(function => $"function {function.Name} {SignatureOf(function)}"),
    ];

    private static bool IsStruct(Type type) =>
        type is { Namespace: "Sixphase.Native", IsValueType: true }
        && type != typeof(sp_event_union) && !s_plainTypes.ContainsKey(type);

    private static IEnumerable<string> LinesOfStruct(Type type) => FieldsOf(type).Length == 0
        ? [$"opaque {type.Name}"]
        : [$"struct {type.Name} size {SizeOf(type)}", .. LinesOfFields(type.Name, type, 0)];

    private static IEnumerable<string> LinesOfFields(string owner, Type type, int start) =>
        FieldsOf(type).SelectMany(field =>
        {
            int offset = start + (int)Marshal.OffsetOf(type, field.Name);
            string kind = field.FieldType == typeof(IntPtr)
                ? SignatureOf(type.GetNestedType($"{field.Name}_fn").GetMethod("Invoke"))
                : NameOf(field.FieldType);
            return field.FieldType == typeof(sp_event_union)
                ? LinesOfFields(owner, field.FieldType, offset)
                : [$"field {owner}.{field.Name} at {offset} size {SizeOf(field.FieldType)} {kind}"];
        });

    private static IEnumerable<string> LinesOfEnum(Type type)
    {
        (string name, string prefix) = s_enums[type];
        return type.GetFields(BindingFlags.Public | BindingFlags.Static)
            .Select(each => $"value {prefix}{Shouted(each.Name)} = {ValueOf(each)} of {name}")
            .Append($"enum {name} size {SizeOf(type)}");
    }

    private static FieldInfo[] FieldsOf(Type type) =>
        type.GetFields(BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance);

    private static long ValueOf(FieldInfo constant) =>
        Convert.ToInt64(constant.GetRawConstantValue(), CultureInfo.InvariantCulture);

    private static int SizeOf(Type type) => type.IsPointer
        ? IntPtr.Size
        : Marshal.SizeOf(type.IsEnum ? type.GetEnumUnderlyingType() : type);

    private static string SignatureOf(MethodInfo method)
    {
        var parameters = method.GetParameters().Select(p => $"{NameOf(p.ParameterType)} {p.Name}");
        return $"{NameOf(method.ReturnType)}({string.Join(", ", parameters)})";
    }

    private static string NameOf(Type type) => type switch
    {
        { IsPointer: true } => NameOf(type.GetElementType()) + "*",
        { IsEnum: true } => s_enums[type].Name,
        _ => s_plainTypes.GetValueOrDefault(type, type.Name),
    };
}
