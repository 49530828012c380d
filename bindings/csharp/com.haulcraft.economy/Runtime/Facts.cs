#nullable enable
using System.Collections.Generic;

namespace Haulcraft
{
    /// <summary>A stack, as a seam is shown it.</summary>
    public sealed class StackFacts : Answer
    {
        internal StackFacts(JsonValue fields) : base(fields) { }

        /// <summary>Its item.</summary>
        public string Item => Fields["item"].AsString();

        /// <summary>How many.</summary>
        public long Count => Fields["count"].AsLong();

        /// <summary>Its item's tags.</summary>
        public IReadOnlyList<string> Tags => Fields["tags"].Map(tag => tag.AsString());

        /// <summary>What is left, if its item wears.</summary>
        public long? Durability => Fields["durability"].OrNull?.AsLong();

        /// <summary>Its own data.</summary>
        public JsonValue Data => Fields["data"];
    }

    /// <summary>A container, as a seam is shown it.</summary>
    public sealed class ContainerFacts : Answer
    {
        internal ContainerFacts(JsonValue fields) : base(fields) { }

        /// <summary>Its handle.</summary>
        public ContainerId Id => (ContainerId)Fields["id"].AsId();

        /// <summary>Its name, if any.</summary>
        public string? Name => Fields["name"].OrNull?.AsString();

        /// <summary>The object that it belongs to, if any.</summary>
        public ObjectId Owner => Fields["owner"].IdOrNone;

        /// <summary>What its contents weigh.</summary>
        public double Weight => Fields["weight"].AsDouble();

        /// <summary>Its stacks.</summary>
        public IReadOnlyList<StackFacts> Stacks => Fields["stacks"].Map(stack => new StackFacts(stack));

        /// <summary>Its saved values.</summary>
        public JsonValue Vars => Fields["vars"];

        /// <summary>How many of an item are directly in it.</summary>
        public long Count(string item) => Fields["holds"][item].OrNull?.AsLong() ?? 0;
    }

    /// <summary>An actor, as a seam is shown it.</summary>
    public sealed class ActorFacts : Answer
    {
        internal ActorFacts(JsonValue fields) : base(fields) { }

        /// <summary>Its health, if it has any.</summary>
        public double? Health => Fields["health"].OrNull?.AsDouble();

        /// <summary>Its level.</summary>
        public long Level => Fields["level"].AsLong();

        /// <summary>Its tags.</summary>
        public IReadOnlyList<string> Tags => Fields["tags"].Map(tag => tag.AsString());

        /// <summary>Its main container, if any.</summary>
        public ContainerId Main => (ContainerId)Fields["main"].IdOrNone;

        /// <summary>Its saved values.</summary>
        public JsonValue Vars => Fields["vars"];

        /// <summary>What it has of a currency.</summary>
        public long Balance(string currency) => Fields["wallet"][currency].OrNull?.AsLong() ?? 0;
    }
}
