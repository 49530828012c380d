#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Haulcraft
{
    /// <summary>Makes questions for <see cref="Economy.Ask"/>.</summary>
    public static class Query
    {
        /// <summary>Any query by its word, such as <c>container</c> or <c>why_idle</c>.</summary>
        public static Query<JsonValue> Raw(string what, params (string Key, JsonValue? Value)[] fields) =>
            Of(what, json => json, fields);

        /// <summary>How many more of an item fit in a container.</summary>
        public static Query<long> Room(Ref<ContainerId> container, string item) =>
            Of("room", json => json.AsLong(), ("container", container.Value), ("item", item));

        /// <summary>How many of an item there are in the whole economy.</summary>
        public static Query<long> Total(string item) => Of("total", json => json.AsLong(), ("item", item));

        /// <summary>What an actor has of a currency.</summary>
        public static Query<long> Balance(Ref<ActorId> actor, string currency) =>
            Of("actor", json => json["wallet"][currency] is { IsNull: false } sum ? sum.AsLong() : 0,
                ("actor", actor.Value));

        /// <summary>Whether a craft would be accepted, and what it needs: all that a crafting menu shows.</summary>
        public static Query<Preflight> Preflight(Command<JobId> craft) => new Query<Preflight>(
            (craft ?? throw new ArgumentNullException(nameof(craft))).Fields.With("do", null).With("get", "preflight"),
            json => new Preflight(json));

        private static Query<T> Of<T>(
            string what, Func<JsonValue, T> read, params (string Key, JsonValue? Value)[] fields) =>
            new Query<T>(JsonValue.Table(fields).With("get", what), read);
    }

    /// <summary>A question whose answer is a <typeparamref name="T"/>.</summary>
    public sealed class Query<T>
    {
        private readonly JsonValue fields;

        internal Query(JsonValue fields, Func<JsonValue, T> read) => (this.fields, Read) = (fields, read);

        internal Func<JsonValue, T> Read { get; }

        /// <summary>As JSON.</summary>
        public override string ToString() => fields.ToString();
    }

    /// <summary>What a craft would meet.</summary>
    public sealed class Preflight
    {
        private readonly JsonValue answer;

        internal Preflight(JsonValue answer) => this.answer = answer;

        /// <summary>Why it would be refused, or null if it would be accepted.</summary>
        public Refusal? Refusal => Refusal.Of(answer["refusal"]);

        /// <summary>The largest batch that would be accepted.</summary>
        public long Max => answer["max"].AsLong();

        /// <summary>How long one unit takes.</summary>
        public double UnitSeconds => answer["unit_seconds"].AsDouble();

        /// <summary>The items that it uses up.</summary>
        public IReadOnlyList<Need> Inputs => Needs("inputs");

        /// <summary>The tools that it needs.</summary>
        public IReadOnlyList<Need> Tools => Needs("tools");

        /// <summary>The currencies that it costs.</summary>
        public IReadOnlyList<Need> Cost => Needs("cost");

        private Need[] Needs(string key) => answer[key].Items.Select(need => new Need(need)).ToArray();
    }

    /// <summary>One input, tool or cost of a craft.</summary>
    public sealed class Need
    {
        internal Need(JsonValue need) =>
            (Name, Wanted, Available) = (need["name"].AsString(), need["wanted"].AsLong(), need["available"].AsLong());

        /// <summary>The item, tag or currency.</summary>
        public string Name { get; }

        /// <summary>How many the batch takes.</summary>
        public long Wanted { get; }

        /// <summary>How many there are.</summary>
        public long Available { get; }
    }
}
