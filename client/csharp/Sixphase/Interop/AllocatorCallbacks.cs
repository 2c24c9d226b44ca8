using System.Runtime.InteropServices;

#pragma warning disable CA1031 // no exception may unwind through the SDK

namespace Sixphase.Interop;

/// <summary>Lets the SDK call an <see cref="IAllocator"/>.</summary>
internal static unsafe class AllocatorCallbacks
{
    // A function pointer lasts only as long as its delegate.
    private static readonly sp_options.allocate_fn s_allocate = Allocate;
    private static readonly sp_options.release_fn s_release = Release;

    public static void Install(ref sp_options options, GCHandle allocator)
    {
        options.allocate = Marshal.GetFunctionPointerForDelegate(s_allocate);
        options.release = Marshal.GetFunctionPointerForDelegate(s_release);
        options.user = (void*)GCHandle.ToIntPtr(allocator);
    }

    private static IAllocator AllocatorOf(void* user) =>
        (IAllocator)GCHandle.FromIntPtr((IntPtr)user).Target;

    [MonoPInvokeCallback(typeof(sp_options.allocate_fn))]
    private static void* Allocate(void* user, nuint size)
    {
        try
        {
            return (void*)AllocatorOf(user).Allocate(checked((nint)size));
        }
        catch (Exception)
        {
            return null;
        }
    }

    [MonoPInvokeCallback(typeof(sp_options.release_fn))]
    private static void Release(void* user, void* memory)
    {
        try
        {
            AllocatorOf(user).Release((IntPtr)memory);
        }
        catch (Exception)
        {
            // A release cannot fail, and may be the finalizer's: there is nobody to tell.
        }
    }
}
