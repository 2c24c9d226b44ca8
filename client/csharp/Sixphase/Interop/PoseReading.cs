using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

#pragma warning disable CA1031 // no exception may unwind through the SDK

namespace Sixphase.Interop;

/// <summary>
/// Lets the SDK call an <see cref="IPoseSource"/> during one call. If the source throws, the SDK
/// gets an answer that it refuses, and the exception goes on once the SDK has returned.
/// </summary>
/// <remarks>
/// The callbacks find the source through their thread. A <see cref="GCHandle"/> would keep a source
/// that refers to its client, and so that client, from ever being collected.
/// </remarks>
internal readonly unsafe ref struct PoseReading
{
    private const Footing NoFooting = (Footing)(-1);

    // A function pointer lasts only as long as its delegate.
    private static readonly sp_pose_source.find_bone_fn s_findBone = FindBone;
    private static readonly sp_pose_source.read_bone_fn s_readBone = ReadBone;
    private static readonly sp_pose_source.read_component_fn s_readComponent = ReadComponent;
    private static readonly sp_pose_source.read_applied_rate_fn s_readRate = ReadAppliedRate;
    private static readonly sp_pose_source.read_footing_fn s_readFooting = ReadFooting;

    [ThreadStatic]
    private static (IPoseSource? Source, Exception? Failure) t_current;

    // A source may drive another client, and so one reading may lie inside another.
    private readonly (IPoseSource?, Exception?) _outer;

    public PoseReading(IPoseSource? source)
    {
        _outer = t_current;
        t_current = (source, null);
    }

    public static sp_pose_source Callbacks { get; } = new()
    {
        size = (uint)sizeof(sp_pose_source),
        find_bone = Marshal.GetFunctionPointerForDelegate(s_findBone),
        read_bone = Marshal.GetFunctionPointerForDelegate(s_readBone),
        read_component = Marshal.GetFunctionPointerForDelegate(s_readComponent),
        read_applied_rate = Marshal.GetFunctionPointerForDelegate(s_readRate),
        read_footing = Marshal.GetFunctionPointerForDelegate(s_readFooting),
    };

    private static IPoseSource Source => t_current.Source!;

    /// <summary>Throws what the source threw, in place of the refusal that it led to.</summary>
    public void Dispose()
    {
        Exception? failure = t_current.Failure;
        t_current = _outer;
        if (failure is not null)
        {
            ExceptionDispatchInfo.Capture(failure).Throw();
        }
    }

    private static T Fail<T>(Exception failure, T refusedAnswer)
    {
        t_current.Failure ??= failure;
        return refusedAnswer;
    }

    [MonoPInvokeCallback(typeof(sp_pose_source.find_bone_fn))]
    private static int FindBone(void* user, byte* name)
    {
        try
        {
            return Source.FindBone(NameTable.Copy(name));
        }
        catch (Exception failure)
        {
            return Fail(failure, -1);
        }
    }

    [MonoPInvokeCallback(typeof(sp_pose_source.read_bone_fn))]
    private static int ReadBone(void* user, int index, sp_bone* bone)
    {
        try
        {
            BoneTransform transform = BoneTransform.Identity;
            bool present = Source.TryReadBone(index, ref transform);
            *bone = transform.ToNative();
            return present ? 1 : 0;
        }
        catch (Exception failure)
        {
            return Fail(failure, 0);
        }
    }

    [MonoPInvokeCallback(typeof(sp_pose_source.read_component_fn))]
    private static double ReadComponent(void* user, sp_component* component)
    {
        try
        {
            *component = Source.Component.ToNative();
            return Source.Time;
        }
        catch (Exception failure)
        {
            return Fail(failure, double.NaN);
        }
    }

    [MonoPInvokeCallback(typeof(sp_pose_source.read_applied_rate_fn))]
    private static float ReadAppliedRate(void* user)
    {
        try
        {
            return Source.AppliedRate;
        }
        catch (Exception failure)
        {
            return Fail(failure, float.NaN);
        }
    }

    [MonoPInvokeCallback(typeof(sp_pose_source.read_footing_fn))]
    private static Footing ReadFooting(void* user)
    {
        try
        {
            return Source.Footing;
        }
        catch (Exception failure)
        {
            return Fail(failure, NoFooting);
        }
    }
}
