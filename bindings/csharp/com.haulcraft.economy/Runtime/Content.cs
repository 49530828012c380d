#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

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
            Files = about["files"].Items.Select(file => file.AsString()).ToArray();
            Warnings = about["warnings"].Items.Select(warning => warning.AsString()).ToArray();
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
            using var loader = new ContentLoader();
            return loader.Load(path);
        }

        /// <summary>Frees it. Economies that were made from it live on.</summary>
        public void Dispose() => Handle.Dispose();
    }

    /// <summary>Loads content from files held in memory, with mods, or with the game's own effect kinds.</summary>
    public sealed unsafe class ContentLoader : IDisposable
    {
        private readonly LoaderHandle handle;
        private readonly List<Callback> effects = new List<Callback>();

        /// <summary>A loader that reads the disk until it is given a file.</summary>
        public ContentLoader()
        {
            Native.CheckVersion();
            Native.Check(Native.hc_loader_new(out handle));
        }

        /// <summary>Adds or replaces a file. From then on only such files are read, and never the disk.</summary>
        public ContentLoader AddFile(string path, ReadOnlySpan<byte> contents)
        {
            using var name = new Utf8(path);
            fixed (byte* pathBytes = name)
            fixed (byte* bytes = &MemoryMarshal.GetReference(contents))
            {
                Native.Check(Native.hc_loader_add_file(handle, pathBytes, bytes, (nuint)contents.Length));
            }
            return this;
        }

        /// <inheritdoc cref="AddFile(string, ReadOnlySpan{byte})"/>
        public ContentLoader AddFile(string path, string contents) => AddFile(path, Encoding.UTF8.GetBytes(contents));

        /// <summary>Names a file to be read as if it ended the loaded file's <c>include</c>.</summary>
        public ContentLoader AddMod(string path)
        {
            using var name = new Utf8(path);
            fixed (byte* bytes = name)
            {
                Native.Check(Native.hc_loader_add_mod(handle, bytes));
            }
            return this;
        }

        /// <summary>Adds or replaces an effect kind.</summary>
        /// <param name="kind">What content calls it.</param>
        /// <param name="code">What it does.</param>
        /// <param name="fields">The keys that an effect of this kind may have, with commas between.</param>
        /// <param name="needsHealth">Whether it runs only on a target that has health.</param>
        public ContentLoader AddEffect(string kind, EffectCode code, string fields = "", bool needsHealth = false)
        {
            var callback = new Callback(code ?? throw new ArgumentNullException(nameof(code)));
            using Utf8 name = new Utf8(kind), keys = new Utf8(fields);
            fixed (byte* kindBytes = name)
            fixed (byte* keyBytes = keys)
            {
                byte needs = Convert.ToByte(needsHealth);
                Native.Check(
                    Native.hc_loader_add_effect(handle, kindBytes, keyBytes, needs, Callback.Entry, callback.Key));
            }
            effects.Add(callback);
            return this;
        }

        /// <summary>Loads a TOML or JSON file with its includes.</summary>
        /// <exception cref="RefusedException">Every error in the files, with its line.</exception>
        public Content Load(string path) =>
            TryLoad(path, out Content? content, out Refusal? errors) ? content : throw new RefusedException(errors);

        /// <summary>Loads a TOML or JSON file with its includes, or gives every error with its line.</summary>
        public bool TryLoad(
            string path, [NotNullWhen(true)] out Content? content, [NotNullWhen(false)] out Refusal? errors)
        {
            using var name = new Utf8(path);
            fixed (byte* bytes = name)
            {
                bool loaded = Native.Try(Native.hc_content_load(handle, bytes, out ContentHandle made), out errors);
                content = loaded ? new Content(made, effects.ToArray()) : null;
                return loaded;
            }
        }

        /// <summary>Frees it. What it loaded lives on.</summary>
        public void Dispose() => handle.Dispose();
    }
}
