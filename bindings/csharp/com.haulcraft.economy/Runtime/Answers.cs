#nullable enable
using System.Collections.Generic;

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

        private protected ObjectId Handle(string key) => Fields[key].OrNull?.AsId() ?? default;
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

    /// <summary>A count of an item.</summary>
    public sealed class Amount : Answer
    {
        internal Amount(JsonValue fields) : base(fields) { }

        /// <summary>The item, <c>#tag</c> or choice, as it was written.</summary>
        public string Item => Fields["item"].AsString();

        /// <summary>How many.</summary>
        public long Count => Fields["count"].AsLong();
    }

    /// <summary>An item's definition.</summary>
    public sealed class ItemView : Answer
    {
        internal ItemView(JsonValue fields) : base(fields) { }

        /// <summary>What commands and events call it.</summary>
        public string Name => Fields["name"].AsString();

        /// <summary>What a player is shown.</summary>
        public string Title => Fields["title"].AsString();

        /// <summary>The most in a slot.</summary>
        public long Stack => Fields["stack"].AsLong();

        /// <summary>The weight of one.</summary>
        public double Weight => Fields["weight"].AsDouble();

        /// <summary>Its tags.</summary>
        public IReadOnlyList<string> Tags => Fields["tags"].Map(word => word.AsString());

        /// <summary>That of a new one, if it has any.</summary>
        public long? Durability => Fields["durability"].OrNull?.AsLong();

        /// <summary>The game's own data.</summary>
        public JsonValue Props => Fields["props"];
    }

    /// <summary>A recipe's definition.</summary>
    public sealed class RecipeView : Answer
    {
        internal RecipeView(JsonValue fields) : base(fields) { }

        /// <summary>What commands and events call it.</summary>
        public string Name => Fields["name"].AsString();

        /// <summary>The station tags that it is made at, or none for anywhere.</summary>
        public IReadOnlyList<string> Stations => Fields["stations"].Map(word => word.AsString());

        /// <summary>The time for one unit.</summary>
        public double Seconds => Fields["seconds"].AsDouble();

        /// <summary>What one unit uses up.</summary>
        public IReadOnlyList<Amount> Inputs => Fields["inputs"].Map(json => new Amount(json));

        /// <summary>What it needs and gives back.</summary>
        public IReadOnlyList<Amount> Tools => Fields["tools"].Map(json => new Amount(json));

        /// <summary>What one unit makes.</summary>
        public IReadOnlyList<Amount> Outputs => Fields["outputs"].Map(json => new Amount(json));

        /// <summary>Its price, by currency.</summary>
        public IReadOnlyDictionary<string, long> Cost => Fields["cost"].MapFields(count => count.AsLong());
    }

    /// <summary>A recipe that could be crafted now.</summary>
    public sealed class Craftable : Answer
    {
        internal Craftable(JsonValue fields) : base(fields) { }

        /// <summary>Its name.</summary>
        public string Recipe => Fields["recipe"].AsString();

        /// <summary>The largest batch that would be accepted.</summary>
        public long Max => Fields["max"].AsLong();
    }

    /// <summary>What a craft would meet.</summary>
    public sealed class Preflight : Answer
    {
        internal Preflight(JsonValue fields) : base(fields) { }

        /// <summary>Why it would be refused, or null if it would be accepted.</summary>
        public Refusal? Refusal => Refusal.Of(Fields["refusal"]);

        /// <summary>The largest batch that would be accepted.</summary>
        public long Max => Fields["max"].AsLong();

        /// <summary>How long one unit takes.</summary>
        public double UnitSeconds => Fields["unit_seconds"].AsDouble();

        /// <summary>The items that it uses up.</summary>
        public IReadOnlyList<Need> Inputs => Fields["inputs"].Map(json => new Need(json));

        /// <summary>The tools that it needs.</summary>
        public IReadOnlyList<Need> Tools => Fields["tools"].Map(json => new Need(json));

        /// <summary>The currencies that it costs.</summary>
        public IReadOnlyList<Need> Cost => Fields["cost"].Map(json => new Need(json));
    }

    /// <summary>One input, tool or cost of a craft.</summary>
    public sealed class Need : Answer
    {
        internal Need(JsonValue fields) : base(fields) { }

        /// <summary>The item, tag or currency.</summary>
        public string Name => Fields["name"].AsString();

        /// <summary>How many the batch takes.</summary>
        public long Wanted => Fields["wanted"].AsLong();

        /// <summary>How many there are.</summary>
        public long Available => Fields["available"].AsLong();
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
