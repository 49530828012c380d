#nullable enable

namespace Haulcraft
{
    /// <summary>What a query gave. It is a copy, and does not follow the economy.</summary>
    public abstract class Answer
    {
        private protected Answer(JsonValue fields) => Fields = fields;

        /// <summary>All of it, also what has no property.</summary>
        public JsonValue Fields { get; }

        /// <summary>As JSON.</summary>
        public override string ToString() => Fields.ToString();

        private protected Position Place(JsonValue point) => Position.Read(point, Fields["space"]);
    }

    /// <summary>Why a robot is idle, a stack still lies on the ground, or a want is not met.</summary>
    public sealed class Why : Answer
    {
        internal Why(JsonValue fields) : base(fields) { }

        /// <summary>A stable word, such as <c>forbidden</c> or <c>no_path</c>.</summary>
        public string Code => Fields["why"].AsString();

        /// <summary>The reason in words.</summary>
        public string Message => Fields["message"].AsString();

        /// <summary>Its message.</summary>
        public override string ToString() => Message;
    }

    public sealed partial class ActorView
    {
        /// <summary>What it has of a currency.</summary>
        public long Balance(string currency) => Fields["wallet"][currency].OrNull?.AsLong() ?? 0;
    }

    public sealed partial class Amount
    {
        /// <summary>For a recipe's tool, the durability that it loses for each unit.</summary>
        public long Wear => Fields["wear"].OrNull?.AsLong() ?? 0;

        /// <summary>For a recipe's output, its probability.</summary>
        public double Chance => Fields["chance"].OrNull?.AsDouble() ?? 1;
    }

    /// <summary>Something that a load had to change, since the content has.</summary>
    public sealed class Adjustment : Answer
    {
        internal Adjustment(JsonValue fields) : base(fields) { }

        /// <summary>A stable word, such as <c>placeholder</c> or <c>refunded</c>.</summary>
        public string Kind => Fields["kind"].AsString();

        /// <summary>What was done, in words.</summary>
        public string Message => Fields["message"].AsString();

        /// <summary>Its message.</summary>
        public override string ToString() => Message;
    }
}
