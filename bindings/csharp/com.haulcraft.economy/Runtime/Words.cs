#nullable enable
using System;
using System.Text.RegularExpressions;

namespace Haulcraft
{
    /// <summary>Enums and handles as the library writes them.</summary>
    internal static class Words
    {
        public static string Of<T>(T value) where T : struct, Enum =>
            Regex.Replace(value.ToString(), "(?<=.)[A-Z]", "_$0").ToLowerInvariant();

        public static string? OfAny<T>(T? value) where T : struct, Enum => value is T given ? Of(given) : null;

        public static string Label(ulong handle)
        {
            ObjectKind kind = new ObjectId(handle).Kind;
            (ulong index, ulong generation) = (handle & 0xfff_ffff, (handle >> 28) & 0x3f_ffff);
            string noun = kind == ObjectKind.Ground ? "ground stack" : Of(kind);
            return handle == 0 ? "none" : generation == 0 ? $"{noun} #{index}" : $"{noun} #{index}v{generation}";
        }

        /// <summary>A later library's word becomes a value without a name, as its number would.</summary>
        public static T Read<T>(JsonValue word) where T : struct, Enum =>
            Enum.TryParse(word.AsString().Replace("_", ""), true, out T value) ? value : (T)Enum.ToObject(typeof(T), -1);
    }
}
