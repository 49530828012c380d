#nullable enable
using System;

namespace Haulcraft
{
    /// <summary>Why the rules, the content files or a save did not allow something. Nothing has changed.</summary>
    public sealed class Refusal
    {
        internal Refusal(JsonValue fields) => Fields = fields;

        /// <summary>A stable word, such as <c>no_space</c>, <c>bad_content</c> or <c>bad_save</c>.</summary>
        public string Code => Fields["code"].AsString();

        /// <summary>The reason in words.</summary>
        public string Message => Fields["message"].AsString();

        /// <summary>What a UI needs, such as <c>wanted</c> and <c>available</c>.</summary>
        public JsonValue Fields { get; }

        /// <inheritdoc/>
        public override string ToString() => Message;

        internal static Refusal? Of(JsonValue fields) => fields.IsNull ? null : new Refusal(fields);
    }

    /// <summary>A <see cref="Haulcraft.Refusal"/> from a method whose name does not begin with <c>Try</c>.</summary>
    public sealed class RefusedException : Exception
    {
        internal RefusedException(Refusal refusal) : base(refusal.Message) => Refusal = refusal;

        /// <summary>The reason.</summary>
        public Refusal Refusal { get; }

        /// <inheritdoc cref="Haulcraft.Refusal.Code"/>
        public string Code => Refusal.Code;
    }
}
