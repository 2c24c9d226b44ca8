using System.Runtime.InteropServices;

namespace Sixphase.Interop;

/// <summary>
/// Owns an <c>sp_client</c> and the native memory that goes with it. A call under way keeps them
/// alive, so <c>Dispose</c> is safe from a callback or another thread.
/// </summary>
internal sealed unsafe class ClientHandle : SafeHandle
{
    private GCHandle _allocator;
    private int _busy;

    public ClientHandle(ClientOptions options)
        : base(IntPtr.Zero, ownsHandle: true)
    {
        using var scratch = new Scratch();
        sp_options native = options.ToNative(scratch);
        try
        {
            if (options.Allocator is { } allocator)
            {
                _allocator = GCHandle.Alloc(allocator);
                AllocatorCallbacks.Install(ref native, _allocator);
            }
            SetHandle((IntPtr)sp_connect(&native));
        }
        finally
        {
            if (IsInvalid)
            {
                ForgetAllocator();
            }
        }
        if (IsInvalid)
        {
            throw new SixphaseException(
                Status.NoMemory, "the SDK's allocator has no memory to make a client");
        }
    }

    public override bool IsInvalid => handle == IntPtr.Zero;

    public Scratch Scratch { get; } = new();

    /// <summary>Takes the client for one call, until <see cref="Leave"/>.</summary>
    public sp_client* Enter()
    {
        if (IsClosed)
        {
            throw new ObjectDisposedException(nameof(SixphaseClient));
        }
        bool added = false;
        DangerousAddRef(ref added);
        if (Interlocked.Exchange(ref _busy, 1) != 0)
        {
            DangerousRelease();
            throw new InvalidOperationException(
                "The client is in another call; use it from one thread at a time, and not from " +
                "its pose sources or its allocator.");
        }
        return (sp_client*)handle;
    }

    public void Leave()
    {
        Scratch.Reset();
        Volatile.Write(ref _busy, 0);
        DangerousRelease();
    }

    protected override bool ReleaseHandle()
    {
        sp_disconnect((sp_client*)handle);
        Scratch.Dispose();
        ForgetAllocator();
        return true;
    }

    private void ForgetAllocator()
    {
        if (_allocator.IsAllocated)
        {
            _allocator.Free();
        }
    }
}
