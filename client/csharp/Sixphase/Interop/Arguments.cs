using System.Runtime.InteropServices;
using System.Text;

namespace Sixphase.Interop;

/// <summary>
/// Copies text and lists into a <see cref="Scratch"/>, and refuses what C could not be told.
/// <c>what</c> names the argument. No message quotes the text itself, which may be a token.
/// </summary>
internal static unsafe class Arguments
{
    public static byte* OptionalText(this Scratch scratch, string? text, string what) =>
        text is null ? null : scratch.Text(text, what);

    public static byte* Text(this Scratch scratch, string? text, string what)
    {
        CheckText(text ?? throw new ArgumentNullException(what), what);
        int length = Encoding.UTF8.GetByteCount(text);
        byte* bytes = scratch.Take<byte>(length + 1);
        Encoding.UTF8.GetBytes(text, new Span<byte>(bytes, length));
        bytes[length] = 0;
        return bytes;
    }

    public static byte** Texts(this Scratch scratch, ReadOnlySpan<string> texts, string what)
    {
        // Mono 6.8 cannot find a read-only span's indexer, so we read through a writable one.
        Span<string> readable = MemoryMarshal.CreateSpan(ref texts.Start(), texts.Length);
        var array = (byte**)scratch.Take<IntPtr>(texts.Length);
        for (int i = 0; i < texts.Length; i++)
        {
            array[i] = scratch.Text(readable[i], what);
        }
        return texts.IsEmpty ? null : array;
    }

    public static byte** Texts(
        this Scratch scratch, IReadOnlyList<string>? texts, string what, out uint count)
    {
        count = (uint)(texts?.Count ?? 0);
        var array = (byte**)scratch.Take<IntPtr>((int)count);
        for (int i = 0; i < count; i++)
        {
            array[i] = scratch.Text(texts![i], what);
        }
        return count == 0 ? null : array;
    }

    public static TNative* List<TNative>(
        this Scratch scratch, IReadOnlyList<IArgument<TNative>>? items, string what, out uint count)
        where TNative : unmanaged
    {
        count = (uint)(items?.Count ?? 0);
        TNative* array = scratch.Take<TNative>((int)count);
        for (int i = 0; i < count; i++)
        {
            array[i] = (items![i] ?? throw new ArgumentNullException(what)).ToNative(scratch);
        }
        return count == 0 ? null : array;
    }

    /// <summary>
    /// What to pin of a span: null if it is empty. Mono 6.8 cannot find the
    /// <c>GetPinnableReference</c> that <c>fixed</c> would call on the span itself.
    /// </summary>
    public static ref T Start<T>(this ReadOnlySpan<T> span) =>
        ref MemoryMarshal.GetReference(span.IsEmpty ? default : span);

    /// <summary>This flag if <paramref name="wanted"/>, and else none.</summary>
    public static uint If(this uint flag, bool wanted) => wanted ? flag : 0;

    private static void CheckText(string text, string what)
    {
        for (int i = 0; i < text.Length; i++)
        {
            if (text[i] == '\0')
            {
                throw new ArgumentException($"The text has a NUL at index {i}; remove it.", what);
            }
            if (char.IsSurrogate(text[i]) && !char.IsSurrogatePair(text, i++))
            {
                throw new ArgumentException(
                    $"The text has a lone surrogate at index {i - 1}; give valid UTF-16.", what);
            }
        }
    }
}

/// <summary>What the SDK is given as a <typeparamref name="TNative"/>.</summary>
internal interface IArgument<out TNative>
    where TNative : unmanaged
{
    /// <summary>The result points into <paramref name="scratch"/>.</summary>
    TNative ToNative(Scratch scratch);
}
