#nullable enable
using System;
using System.Collections.Generic;

namespace Haulcraft
{
    /// <summary>Makes questions for <see cref="Economy.Query"/>.</summary>
    public static partial class Query
    {
        /// <summary>Any query by its word, with its answer as JSON.</summary>
        public static Query<JsonValue> Raw(string what, params (string Key, JsonValue? Value)[] fields) =>
            Of(what, json => json, fields);

        /// <summary>Every container, wherever it is.</summary>
        public static Query<IReadOnlyList<ContainerView>> Containers() => Containers(at: null);

        /// <summary>The containers in the world and on benches around one place, nearest first.</summary>
        /// <param name="at">The place. Default <c>[0, 0]</c>.</param>
        /// <param name="radius">How far from it. Default: any distance.</param>
        public static Query<IReadOnlyList<ContainerView>> Containers(Position? at = null, double? radius = null) =>
            Of("containers", json => json.Map(each => new ContainerView(each)), ("radius", radius)).Placed("at", at);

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
        internal Query(JsonValue fields, Func<JsonValue, T> read) => (Fields, Read) = (fields, read);

        internal JsonValue Fields { get; }

        internal Func<JsonValue, T> Read { get; }

        internal Query<T> Placed(string key, Position? place) => new Query<T>(place?.WriteTo(Fields, key) ?? Fields, Read);

        /// <summary>As JSON.</summary>
        public override string ToString() => Fields.ToString();
    }
}
