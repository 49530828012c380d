#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;
using System.Text;

namespace Haulcraft
{
    /// <summary>Loads content from files held in memory, with extra content, or with the game's own kinds.</summary>
    public sealed unsafe class Loader : IDisposable
    {
        private readonly LoaderHandle handle;
        private readonly List<Callback> effects = new List<Callback>();

        /// <summary>A loader that reads the disk until it is given a file.</summary>
        public Loader()
        {
            Native.CheckVersion();
            Native.Check(Native.hc_loader_new(out handle));
        }

        /// <summary>Adds or replaces a file. From then on only such files are read, and never the disk.</summary>
        public Loader AddFile(string path, ReadOnlySpan<byte> contents)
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
        public Loader AddFile(string path, string contents) => AddFile(path, Encoding.UTF8.GetBytes(contents));

        /// <summary>Names extra content, such as a mod, to be read after the loaded file's includes.</summary>
        public Loader AddContent(string path)
        {
            using var name = new Utf8(path);
            fixed (byte* bytes = name)
            {
                Native.Check(Native.hc_loader_add_content(handle, bytes));
            }
            return this;
        }

        /// <summary>Adds or replaces an effect kind.</summary>
        /// <param name="kind">What content calls it.</param>
        /// <param name="code">What it does.</param>
        /// <param name="fields">The keys that an effect of this kind may have.</param>
        /// <param name="needsHealth">Whether it runs only on a target that has health.</param>
        public Loader AddEffect(string kind, EffectCode code, string[]? fields = null, bool needsHealth = false)
        {
            var callback = new Callback(code ?? throw new ArgumentNullException(nameof(code)));
            using Utf8 name = new Utf8(kind), keys = new Utf8(string.Join(",", fields ?? Array.Empty<string>()));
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

        /// <summary>Adds or replaces a decorator kind.</summary>
        /// <param name="kind">What content calls it.</param>
        /// <param name="before">Runs first, and gives false to skip what the decorator wraps.</param>
        /// <param name="after">Runs last, even after a skip.</param>
        /// <param name="fields">The keys that a decorator of this kind may have.</param>
        public Loader AddDecorator(
            string kind, EffectTest? before = null, EffectCode? after = null, string[]? fields = null)
        {
            if (before is null && after is null)
            {
                throw new ArgumentException("A decorator needs something to do before or after.");
            }
            return AddKind("decorator", kind, fields, (call, ask, question) =>
            {
                if (ask == "before" && before is not null)
                {
                    return before(new EffectContext(call, question));
                }
                if (ask == "after")
                {
                    after?.Invoke(new EffectContext(call, question));
                }
                return null;
            });
        }

        /// <summary>Adds or replaces a test that a <c>conditional</c> makes when it has this name as a key.</summary>
        /// <param name="name">Its name, which is also one of its fields.</param>
        /// <param name="holds">The test.</param>
        /// <param name="fields">Its other keys.</param>
        public Loader AddCondition(string name, EffectTest holds, string[]? fields = null)
        {
            Economy.Given(holds);
            return AddKind("condition", name, fields, (call, _, question) => holds(new EffectContext(call, question)));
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

        private Loader AddKind(string seam, string kind, string[]? fields, SeamCode code)
        {
            var callback = new Callback(code);
            using Utf8 name = new Utf8(kind), keys = new Utf8(string.Join(",", fields ?? Array.Empty<string>()));
            fixed (byte* kindBytes = name)
            fixed (byte* keyBytes = keys)
            {
                Native.Check(Native.hc_loader_add_kind(
                    handle, (byte*)Native.Keep(seam), kindBytes, keyBytes, 0, Callback.Entry, callback.Key));
            }
            effects.Add(callback);
            return this;
        }
    }
}
