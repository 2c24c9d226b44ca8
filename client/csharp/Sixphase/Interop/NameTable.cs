using System.Runtime.InteropServices;
using System.Text;

namespace Sixphase.Interop;

/// <summary>
/// Turns the SDK's names into strings, and allocates only for one that is new. It goes by their
/// bytes, since the SDK reuses their addresses.
/// </summary>
internal sealed unsafe class NameTable
{
    /// <summary>It then starts afresh, lest a game that makes up names fill the heap.</summary>
    private const int Limit = 16384;

    private const ulong FnvBasis = 14695981039346656037;
    private const ulong FnvPrime = 1099511628211;

    private readonly Dictionary<ulong, (byte[] Bytes, string Text)> _byHash = [];

    /// <summary>A new string, for text that is not worth keeping.</summary>
    public static string Copy(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

    public string Intern(byte* name)
    {
        ulong hash = FnvBasis;
        int length = 0;
        while (name[length] != 0)
        {
            hash = (hash ^ name[length++]) * FnvPrime;
        }
        var bytes = new ReadOnlySpan<byte>(name, length);
        if (!_byHash.TryGetValue(hash, out var known) || !bytes.SequenceEqual(known.Bytes))
        {
            if (_byHash.Count == Limit)
            {
                _byHash.Clear();
            }
            _byHash[hash] = known = (bytes.ToArray(), Encoding.UTF8.GetString(bytes));
        }
        return known.Text;
    }
}
