#nullable enable
using System;
using System.Collections.Generic;

namespace Haulcraft
{
    /// <summary>Loaded content, with its starting world. It never changes, and many economies can share it.</summary>
    public sealed class Content : IDisposable
    {
        internal Content(ContentHandle handle, Callback[] effects)
        {
            (Handle, Effects) = (handle, effects);
            Native.Check(Native.hc_content_describe(handle, out Text text));
            JsonValue about = text.Parse();
            Files = about["files"].Map(file => file.AsString());
            Warnings = about["warnings"].Map(warning => warning.AsString());
        }

        /// <summary>The files that were read: those to watch for a hot reload.</summary>
        public IReadOnlyList<string> Files { get; }

        /// <summary>What is allowed, but may not do what was meant.</summary>
        public IReadOnlyList<string> Warnings { get; }

        internal ContentHandle Handle { get; }

        internal Callback[] Effects { get; }

        /// <summary>Loads a TOML or JSON file from disk, with its includes.</summary>
        /// <exception cref="RefusedException">Every error in the files, with its line.</exception>
        public static Content Load(string path)
        {
            using var loader = new Loader();
            return loader.Load(path);
        }

        /// <summary>Works out the crafts that yield some goals.</summary>
        /// <param name="goals">Such as <c>3 ingot</c>.</param>
        /// <param name="have">What is in stock.</param>
        /// <param name="raw">Items and tags that are never crafted.</param>
        /// <param name="prefer">Recipes to use in place of their rivals.</param>
        /// <param name="work">The bound on the search.</param>
        /// <exception cref="RefusedException">A name is unknown.</exception>
        public unsafe CraftPlan Plan(
            Amounts goals, Amounts have = default, Amounts raw = default, string[]? prefer = null, long? work = null)
        {
            using var request = new Utf8(JsonValue.Table(
                ("goals", goals.Value), ("have", have.Value), ("raw", raw.Value), ("prefer", prefer), ("work", work))
                .ToString());
            fixed (byte* bytes = request)
            {
                Native.Check(Native.hc_plan(Handle, bytes, out Text plan));
                return new CraftPlan(plan.Parse());
            }
        }

        /// <summary>Frees it. Economies that were made from it live on.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
