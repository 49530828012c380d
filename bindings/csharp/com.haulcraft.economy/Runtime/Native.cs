#nullable enable
using System;
using System.Buffers;
using System.Collections.Concurrent;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;
using System.Text;

namespace Haulcraft
{
    internal enum Status
    {
        Ok,
        Refused,
        NullArgument,
        InvalidArgument,
        Stale,
        BadContent,
        BadSave,
        Reentrant,
        Busy,
        Panicked,
    }

    /// <summary>Text that the library lends until this thread's next call.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal readonly unsafe struct Text
    {
        private readonly byte* data;
        private readonly nuint length;

        public ReadOnlySpan<byte> Bytes => new ReadOnlySpan<byte>(data, checked((int)length));

        public JsonValue Parse() => JsonReader.Read(ToString());

        public override string ToString() => Encoding.UTF8.GetString(Bytes);
    }

    /// <summary>A string as C wants it, in a pooled array.</summary>
    internal readonly ref struct Utf8
    {
        private readonly byte[] bytes;

        public Utf8(string text)
        {
            bytes = ArrayPool<byte>.Shared.Rent(Encoding.UTF8.GetByteCount(Checked(text)) + 1);
            bytes[Encoding.UTF8.GetBytes(text, 0, text.Length, bytes, 0)] = 0;
        }

        public static string Checked(string text) =>
            (text ?? throw new ArgumentNullException(nameof(text))).Contains('\0')
                ? throw new ArgumentException("A name may not hold a zero character.", nameof(text))
                : text;

        /// <summary>JSON from a peer. A zero in it becomes a character that no JSON may hold either.</summary>
        public static Utf8 OfPeer(string json) =>
            new Utf8((json ?? throw new ArgumentNullException(nameof(json))).Replace('\0', '\u0001'));

        public ref byte GetPinnableReference() => ref bytes[0];

        public void Dispose() => ArrayPool<byte>.Shared.Return(bytes);
    }

    internal static partial class Native
    {
        // The library's names never move, so each is decoded once.
        private static readonly ConcurrentDictionary<long, string> Names = new ConcurrentDictionary<long, string>();
        private static readonly ConcurrentDictionary<string, IntPtr> Kept = new ConcurrentDictionary<string, IntPtr>();

        static Native() => LibrarySearch.AddProgramFolder();

        public static void CheckVersion()
        {
            uint found;
            try
            {
                found = hc_abi_version();
            }
            catch (DllNotFoundException missing)
            {
                throw new DllNotFoundException(
                    $"Cannot load {Library}. Add it to the game with `cargo run -p haulcraft-assemble -- HOST " +
                    "FOLDER`, where HOST is unity or godot, or put it beside the program.", missing);
            }
            if (found < AbiVersion)
            {
                throw new InvalidOperationException(
                    $"{Library} has ABI {found}, but this package needs {AbiVersion} or later.");
            }
        }

        public static string? Name(IntPtr name) => name == IntPtr.Zero
            ? null
            : Names.GetOrAdd(name.ToInt64(), address => Decode(new IntPtr(address)));

        /// <summary>A name that lasts as long as the process, as the library's do.</summary>
        public static IntPtr Keep(string name) =>
            Kept.GetOrAdd(name, text => Marshal.StringToCoTaskMemUTF8(Utf8.Checked(text)));

        public static string Decode(IntPtr text) => Marshal.PtrToStringUTF8(text) ?? "";

        /// <summary>Gives the reason for what a game must expect, and throws for a mistake in its code.</summary>
        public static bool Try(Status status, [NotNullWhen(false)] out Refusal? refusal)
        {
            refusal = status == Status.Ok ? null : new Refusal(JsonReader.Read(Decode(hc_last_error_json())));
            return refusal is null || status switch
            {
                Status.Refused or Status.BadContent or Status.BadSave => false,
                Status.NullArgument or Status.InvalidArgument => throw new ArgumentException(refusal.Message),
                _ => throw new InvalidOperationException(refusal.Message),
            };
        }

        public static void Check(Status status)
        {
            if (!Try(status, out Refusal? refusal))
            {
                throw new RefusedException(refusal);
            }
        }

        /// <summary>A bound on memory for C, to which 0 means the default.</summary>
        public static ulong Bound(long? memory) =>
            memory is long bytes ? Math.Max(Unsigned(bytes, nameof(memory)), 1) : 0;

        public static ulong Unsigned(long number, string name) =>
            number >= 0 ? (ulong)number : throw new ArgumentOutOfRangeException(name, "It may not be below 0.");
    }
}
