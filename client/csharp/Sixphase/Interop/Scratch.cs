using System.Runtime.InteropServices;

namespace Sixphase.Interop;

/// <summary>
/// Native memory for the arguments of one call. What it lends stays in place until
/// <see cref="Reset"/>, which keeps the largest block, so that steady calls allocate nothing.
/// </summary>
internal sealed unsafe class Scratch : IDisposable
{
    private const int Alignment = 8;
    private const long SmallestBlock = 4096;

    private Block* _newest;
    private long _used;

    public T* Take<T>(int count)
        where T : unmanaged
    {
        long size = (checked((uint)count) * (long)sizeof(T) + Alignment - 1) & -Alignment;
        if (_newest == null || size > _newest->Capacity - _used)
        {
            Grow(size);
        }
        byte* room = (byte*)(_newest + 1) + _used;
        _used += size;
        return (T*)room;
    }

    public void Reset()
    {
        if (_newest != null)
        {
            Free(_newest->Older);
            _newest->Older = null;
        }
        _used = 0;
    }

    public void Dispose()
    {
        Free(_newest);
        _newest = null;
    }

    private void Grow(long size)
    {
        long capacity = Math.Max(size, _newest == null ? SmallestBlock : 2 * _newest->Capacity);
        var block = (Block*)Marshal.AllocHGlobal(new IntPtr(sizeof(Block) + capacity));
        *block = new Block { Older = _newest, Capacity = capacity };
        _newest = block;
        _used = 0;
    }

    private static void Free(Block* block)
    {
        while (block != null)
        {
            Block* older = block->Older;
            Marshal.FreeHGlobal((IntPtr)block);
            block = older;
        }
    }

    /// <summary>The head of a block, which its bytes follow.</summary>
    private struct Block
    {
        public Block* Older;
        public long Capacity;
    }
}
