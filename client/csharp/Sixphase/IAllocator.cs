namespace Sixphase;

/// <summary>Where a client takes native memory from, such as an engine's allocator.</summary>
/// <remarks>It must not call its client, or refer to one that is left to the finalizer.</remarks>
public interface IAllocator
{
    /// <summary>Gives memory that is aligned as <c>malloc</c>'s is.</summary>
    /// <returns>Zero if there is none. An exception counts as that.</returns>
    IntPtr Allocate(nint size);

    /// <summary>Takes back what <see cref="Allocate"/> gave. An exception is ignored.</summary>
    void Release(IntPtr memory);
}
