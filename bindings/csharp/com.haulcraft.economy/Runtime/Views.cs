#nullable enable
using System.Collections.Generic;

namespace Haulcraft
{
    /// <summary>What a query tells of any object in the world.</summary>
    public abstract class ObjectView : Answer
    {
        internal ObjectView(JsonValue fields) : base(fields) { }

        /// <summary>Its name, or its kind and number if it has none.</summary>
        public string Name => Fields["name"].AsString();

        /// <summary>Where it is.</summary>
        public Position At => Place(Fields["at"]);

        /// <summary>Its team, if any.</summary>
        public string? Team => Fields["team"].OrNull?.AsString();

        /// <summary>The game's own number for it.</summary>
        public ulong User => Fields["user"].AsULong();

        /// <summary>Its saved values.</summary>
        public JsonValue Vars => Fields["vars"];

        private protected Position Place(JsonValue point) => Position.Read(point, Fields["space"]);
    }

    /// <summary>A container, with its settings and contents.</summary>
    public sealed class ContainerView : ObjectView
    {
        internal ContainerView(JsonValue fields) : base(fields) { }

        /// <summary>Its handle.</summary>
        public ContainerId Id => (ContainerId)Handle("id");

        /// <summary>The actor, bench or robot that it belongs to, if any.</summary>
        public ObjectId Owner => Handle("owner");

        /// <summary>Its kind, if any.</summary>
        public string? Kind => Fields["kind"].OrNull?.AsString();

        /// <summary>Its number of slots.</summary>
        public int Slots => (int)Fields["slots"].AsLong();

        /// <summary>What its contents weigh.</summary>
        public double Weight => Fields["weight"].AsDouble();

        /// <summary>The most that they may weigh, if there is a limit.</summary>
        public double? MaxWeight => Fields["max_weight"].OrNull?.AsDouble();

        /// <summary>The only items and tags that it takes, or null if it takes any.</summary>
        public IReadOnlyList<Amount>? Accepts => Fields["accepts"].OrNull?.Map(json => new Amount(json));

        /// <summary>The most that it holds of these.</summary>
        public IReadOnlyList<Amount> Limits => Fields["limits"].Map(json => new Amount(json));

        /// <summary>The wants of a higher one are filled first.</summary>
        public int Priority => (int)Fields["priority"].AsLong();

        /// <summary>What robots do with it.</summary>
        public Role Role => Words.Read<Role>(Fields["role"]);

        /// <summary>What robots keep in it, including what it already holds.</summary>
        public IReadOnlyList<Amount> Wants => Fields["wants"].Map(json => new Amount(json));

        /// <summary>How many are directly in it, by item.</summary>
        public IReadOnlyDictionary<string, long> Holds => Fields["holds"].MapFields(count => count.AsLong());

        /// <summary>What is in the slots that are not empty.</summary>
        public IReadOnlyList<StackView> Stacks => Fields["stacks"].Map(json => new StackView(json));
    }

    /// <summary>What one slot holds.</summary>
    public sealed class StackView : Answer
    {
        internal StackView(JsonValue fields) : base(fields) { }

        /// <summary>The slot, counted from 0.</summary>
        public int Slot => (int)Fields["slot"].AsLong();

        /// <summary>The item.</summary>
        public string Item => Fields["item"].AsString();

        /// <summary>How many.</summary>
        public long Count => Fields["count"].AsLong();

        /// <summary>What is left of its durability, if it has any.</summary>
        public long? Durability => Fields["durability"].OrNull?.AsLong();

        /// <summary>The seconds until it spoils, if it does.</summary>
        public double? SpoilsIn => Fields["spoils_in"].OrNull?.AsDouble();

        /// <summary>Its own data.</summary>
        public JsonValue Data => Fields["data"];

        /// <summary>The container that it is, such as a pouch's inside, if any.</summary>
        public ContainerId Contents => (ContainerId)Handle("contents");
    }

    /// <summary>An actor.</summary>
    public sealed class ActorView : ObjectView
    {
        internal ActorView(JsonValue fields) : base(fields) { }

        /// <summary>Its handle.</summary>
        public ActorId Id => (ActorId)Handle("id");

        /// <summary>Its health, unless it cannot be damaged.</summary>
        public double? Health => Fields["health"].OrNull?.AsDouble();

        /// <summary>The most that it can have.</summary>
        public double? MaxHealth => Fields["max_health"].OrNull?.AsDouble();

        /// <summary>Its level.</summary>
        public int Level => (int)Fields["level"].AsLong();

        /// <summary>Its tags.</summary>
        public IReadOnlyList<string> Tags => Fields["tags"].Map(word => word.AsString());

        /// <summary>The container that pickups and crafts use, if any.</summary>
        public ContainerId Main => (ContainerId)Handle("main");

        /// <summary>Its containers, by name.</summary>
        public IReadOnlyDictionary<string, ContainerId> Containers =>
            Fields["containers"].MapFields(id => (ContainerId)id.AsId());

        /// <summary>Its money, by currency.</summary>
        public IReadOnlyDictionary<string, long> Wallet => Fields["wallet"].MapFields(count => count.AsLong());

        /// <summary>What it has of a currency.</summary>
        public long Balance(string currency) => Fields["wallet"][currency].OrNull?.AsLong() ?? 0;
    }

    /// <summary>A bench.</summary>
    public sealed class BenchView : ObjectView
    {
        internal BenchView(JsonValue fields) : base(fields) { }

        /// <summary>Its handle.</summary>
        public BenchId Id => (BenchId)Handle("id");

        /// <summary>Its kind, if any.</summary>
        public string? Kind => Fields["kind"].OrNull?.AsString();

        /// <summary>Its station tag.</summary>
        public string? Station => Fields["station"].OrNull?.AsString();

        /// <summary>The factor on the pace of its jobs.</summary>
        public double Speed => Fields["speed"].AsDouble();

        /// <summary>The container that it takes inputs from, if any.</summary>
        public ContainerId Input => (ContainerId)Handle("input");

        /// <summary>The container that it fills, if any.</summary>
        public ContainerId Output => (ContainerId)Handle("output");

        /// <summary>The container that it takes fuel from, if any.</summary>
        public ContainerId Fuel => (ContainerId)Handle("fuel");

        /// <summary>Its unfinished jobs, in order.</summary>
        public IReadOnlyList<JobId> Jobs => Fields["jobs"].Map(id => (JobId)id.AsId());

        /// <summary>Its stock orders.</summary>
        public IReadOnlyList<StockOrder> Orders => Fields["orders"].Map(json => new StockOrder(json));
    }

    /// <summary>What a bench keeps in stock.</summary>
    public sealed class StockOrder : Answer
    {
        internal StockOrder(JsonValue fields) : base(fields) { }

        /// <summary>The recipe.</summary>
        public string Recipe => Fields["recipe"].AsString();

        /// <summary>How many it keeps, or null if it has no limit.</summary>
        public long? Count => Fields["count"].OrNull?.AsLong();

        /// <summary>How many units robots bring the inputs for.</summary>
        public int Supply => (int)Fields["supply"].AsLong();
    }

    /// <summary>A robot, and its errand.</summary>
    public sealed class RobotView : ObjectView
    {
        internal RobotView(JsonValue fields) : base(fields) { }

        /// <summary>Its handle.</summary>
        public RobotId Id => (RobotId)Handle("id");

        /// <summary>Its kind, if any.</summary>
        public string? Kind => Fields["kind"].OrNull?.AsString();

        /// <summary>What it is doing.</summary>
        public RobotStatus Status => Words.Read<RobotStatus>(Fields["status"]);

        /// <summary>Whether it may go on errands.</summary>
        public bool Enabled => Fields["enabled"].AsBool();

        /// <summary>The centre of its work circle.</summary>
        public Position Home => Place(Fields["home"]);

        /// <summary>How far from home it works.</summary>
        public double Radius => Fields["radius"].AsDouble();

        /// <summary>How it finds its way.</summary>
        public string Navigation => Fields["navigation"].AsString();

        /// <summary>The corners of its walk, which ends at its goal. None if it stands.</summary>
        public IReadOnlyList<Position> Path => Fields["path"].Map(Place);

        /// <summary>In units a second.</summary>
        public double Speed => Fields["speed"].AsDouble();

        /// <summary>The seconds of work that it has left, unless they are endless.</summary>
        public double? Fuel => Fields["fuel"].OrNull?.AsDouble();

        /// <summary>The container that holds its load.</summary>
        public ContainerId Cargo => (ContainerId)Handle("cargo");

        /// <summary>The ground stack or container that it is fetching from, if any.</summary>
        public ObjectId Source => Handle("source");

        /// <summary>The container that its load is for, if any.</summary>
        public ContainerId Destination => (ContainerId)Handle("destination");
    }
}
