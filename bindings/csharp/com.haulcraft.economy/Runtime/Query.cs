#nullable enable
using System;
using System.Collections.Generic;

namespace Haulcraft
{
    /// <summary>Makes questions for <see cref="Economy.Query"/>.</summary>
    public static class Query
    {
        /// <summary>Any query by its word, such as <c>ledger</c> or <c>timed_effects</c>.</summary>
        public static Query<JsonValue> Raw(string what, params (string Key, JsonValue? Value)[] fields) =>
            Of(what, json => json, fields);

        /// <summary>A container's settings and contents.</summary>
        public static Query<ContainerView> Container(Ref<ContainerId> container) =>
            Of("container", json => new ContainerView(json), ("container", container.Value));

        /// <summary>Every container, nested ones and objects' own too.</summary>
        public static Query<IReadOnlyList<ContainerView>> Containers() =>
            Of("containers", json => json.Map(each => new ContainerView(each)));

        /// <summary>How many of an item, a <c>#tag</c> or <c>a|b</c> are directly in a container.</summary>
        public static Query<long> Count(Ref<ContainerId> container, string item) =>
            Of("count", json => json.AsLong(), ("container", container.Value), ("item", item));

        /// <summary>How many more of an item fit in a container.</summary>
        public static Query<long> Room(Ref<ContainerId> container, string item) =>
            Of("room", json => json.AsLong(), ("container", container.Value), ("item", item));

        /// <summary>How many of an item there are in the whole economy.</summary>
        public static Query<long> Total(string item) => Of("total", json => json.AsLong(), ("item", item));

        /// <summary>An actor's health, wallet and containers.</summary>
        public static Query<ActorView> Actor(Ref<ActorId> actor) =>
            Of("actor", json => new ActorView(json), ("actor", actor.Value));

        /// <summary>Every actor.</summary>
        public static Query<IReadOnlyList<ActorView>> Actors() =>
            Of("actors", json => json.Map(each => new ActorView(each)));

        /// <summary>One of the game's own stats under an actor's buffs.</summary>
        public static Query<double> Stat(Ref<ActorId> actor, string stat, double @base) =>
            Of("stat", json => json.AsDouble(), ("actor", actor.Value), ("stat", stat), ("base", @base));

        /// <summary>The economy's own saved values, as a table.</summary>
        public static Query<JsonValue> Vars() => Of("vars", json => json);

        /// <summary>An item's definition.</summary>
        public static Query<ItemView> Item(string item) => Of("item", json => new ItemView(json), ("item", item));

        /// <summary>Every item, or only those with a tag.</summary>
        public static Query<IReadOnlyList<ItemView>> Items(string? tag = null) =>
            Of("items", json => json.Map(each => new ItemView(each)), ("tag", tag));

        /// <summary>A recipe's definition.</summary>
        public static Query<RecipeView> Recipe(string recipe) =>
            Of("recipe", json => new RecipeView(json), ("recipe", recipe));

        /// <summary>Every recipe, or only those of a station, or that make or use an item.</summary>
        public static Query<IReadOnlyList<RecipeView>> Recipes(
            string? station = null, string? making = null, string? @using = null) =>
            Of("recipes", json => json.Map(each => new RecipeView(each)), ("station", station), ("making", making),
                ("using", @using));

        /// <summary>A bench's containers, jobs and stock orders.</summary>
        public static Query<BenchView> Bench(Ref<BenchId> bench) =>
            Of("bench", json => new BenchView(json), ("bench", bench.Value));

        /// <summary>Every bench.</summary>
        public static Query<IReadOnlyList<BenchView>> Benches() =>
            Of("benches", json => json.Map(each => new BenchView(each)));

        /// <summary>A robot's settings and errand.</summary>
        public static Query<RobotView> Robot(Ref<RobotId> robot) =>
            Of("robot", json => new RobotView(json), ("robot", robot.Value));

        /// <summary>Every robot. To draw them, use <c>Economy.ReadRobots</c>.</summary>
        public static Query<IReadOnlyList<RobotView>> Robots() =>
            Of("robots", json => json.Map(each => new RobotView(each)));

        /// <summary>Why a robot is on no errand.</summary>
        public static Query<Why> WhyIdle(Ref<RobotId> robot) =>
            Of("why_idle", json => new Why(json), ("robot", robot.Value));

        /// <summary>Why a ground stack has not been cleared.</summary>
        public static Query<Why> WhyLying(GroundId stack) => Of("why_lying", json => new Why(json), ("stack", stack));

        /// <summary>Why a container lacks what it wants.</summary>
        public static Query<Why> WhyWanting(Ref<ContainerId> container) =>
            Of("why_wanting", json => new Why(json), ("container", container.Value));

        /// <summary>The rows of a space's map, or none if it is open ground.</summary>
        public static Query<IReadOnlyList<string>> Map(string? space = null) =>
            Of("map", json => json.Map(row => row.AsString()), ("space", space));

        /// <summary>Every recipe that could be crafted now.</summary>
        public static Query<IReadOnlyList<Craftable>> Craftable(
            Ref<ActorId> actor, string? station = null, Ref<BenchId> bench = default) =>
            Of("craftable", json => json.Map(each => new Craftable(each)), ("actor", actor.Value), ("station", station),
                ("bench", bench.Value));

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
}
