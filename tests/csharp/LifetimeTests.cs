using System.Runtime.InteropServices;

namespace Sixphase.Tests;

/// <summary>Native memory is released once, and never while it is in use.</summary>
internal static class LifetimeTests
{
    public static void DisposeReleasesEverything()
    {
        var heap = new Heap();
        using (var boxer = new Boxer(heap.Options))
        {
            boxer.Play(10);
            Check(heap.Blocks > 0, "the allocator was not used");
        }
        Equal(0, heap.Blocks);
    }

    public static void DisposeInACallbackWaitsForTheCall()
    {
        var heap = new Heap();
        using var boxer = new Boxer(heap.Options);
        boxer.Character.BindPoseSource(boxer);
        boxer.OnRead = _ =>
        {
            boxer.Client.Dispose();
            Check(heap.Blocks > 0, "the client was released in its own call");
        };
        boxer.Character.BonesFinal();
        Equal(0, heap.Blocks);
        Throws<ObjectDisposedException>(boxer.Client.Flush);
    }

    public static void AForgottenClientIsFinalizedThoughItsSourceRefersToIt()
    {
        var heap = new Heap();
        // Mono scans stacks conservatively, so the client is made on one that ends.
        var thread = new Thread(() =>
        {
#pragma warning disable CA2000
            var boxer = new Boxer(heap.Options);
#pragma warning restore CA2000
            boxer.Character.BindPoseSource(boxer);
        });
        thread.Start();
        thread.Join();
        for (int tries = 0; tries < 100 && heap.Blocks > 0; tries++)
        {
            Thread.Sleep(10);
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        Equal(0, heap.Blocks);
    }

    public static void AnAllocatorThatThrowsHasNoMemory()
    {
        var heap = new Heap();
        using (var boxer = new Boxer(heap.Options))
        {
            heap.Broken = true;
            Refused(Status.NoMemory, () => new SixphaseClient(heap.Options).Dispose());
            Refused(Status.NoMemory, () => boxer.Client.Open(1, "boxer"));
            heap.Broken = false;
            boxer.Client.Open(1, "boxer");
        }
        Equal(0, heap.Blocks);
    }

    public static void EventsOutliveTheirPollAndTheirClient()
    {
        const string Context = "斬り🗡";
        using var boxer = new Boxer(context: Context);
        boxer.Character.StartMontage(1, new(Context));
        var events = boxer.Play(60);
        boxer.Client.Dispose();
        Same([Context, Context], events.Windows().Select(window => window.Context));
    }

    private sealed class Heap : IAllocator
    {
        public int Blocks { get; private set; }

        public bool Broken { get; set; }

        public ClientOptions Options => new() { InProcess = true, Allocator = this };

        public IntPtr Allocate(nint size)
        {
            Check(!Broken, "the heap is broken");
            Blocks++;
            return Marshal.AllocHGlobal(size);
        }

        public void Release(IntPtr memory)
        {
            Blocks--;
            Marshal.FreeHGlobal(memory);
        }
    }
}
