#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Haulcraft
{
    /// <summary>What is in an export.</summary>
    public sealed class ExportInfo : Answer
    {
        private ExportInfo(JsonValue fields) : base(fields) { }

        /// <summary>Its objects, by their handles before it.</summary>
        public IReadOnlyList<ObjectId> Objects => Fields["objects"].Map(id => id.AsId());

        /// <summary>The links that it cut, between what left and what stayed.</summary>
        public IReadOnlyList<(ObjectId From, ObjectId To, string Message)> Cuts =>
            Fields["cuts"].Map(cut => (cut["from"].AsId(), cut["to"].AsId(), cut["message"].AsString()));

        /// <summary>Reads an export of either form.</summary>
        /// <param name="exported">Its bytes.</param>
        /// <param name="memory">As for <see cref="Economy.TryLoadWithin"/>.</param>
        public static unsafe ExportInfo Read(ReadOnlySpan<byte> exported, long? memory = null)
        {
            Native.CheckVersion();
            fixed (byte* bytes = &MemoryMarshal.GetReference(exported))
            {
                Native.Check(
                    Native.hc_export_describe(bytes, (nuint)exported.Length, Native.Bound(memory), out Text json));
                return new ExportInfo(json.Parse());
            }
        }
    }

    /// <summary>What an import made.</summary>
    public sealed class Imported : Answer
    {
        internal Imported(JsonValue fields) : base(fields) =>
            Handles = fields["handles"].Items.ToDictionary(pair => pair["was"].AsId(), pair => pair["id"].AsId());

        /// <summary>Each object's new handle, by the one that it had before the export.</summary>
        public IReadOnlyDictionary<ObjectId, ObjectId> Handles { get; }

        /// <summary>What had to be adjusted to the content.</summary>
        public IReadOnlyList<Adjustment> Adjustments => Fields["adjustments"].Map(item => new Adjustment(item));
    }
}
