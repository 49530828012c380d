#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Haulcraft
{
    // The verbs that read better as overloads, or with their fields in another order. The others are generated.
    public partial class Command
    {
        /// <summary>Lays new items on the ground, and gives their stacks.</summary>
        public static Command<IReadOnlyList<GroundId>> Spawn(
            Amounts items, Position at, string? team = null, string? loot = null) =>
            Of("spawn", ("items", items.Value), ("team", team), ("loot", loot)).Placed("at", at).Giving(Stacks);

        /// <summary>Moves a stack, or some of it, to a slot, or else to wherever it fits in a container.</summary>
        public static Command MoveStack(
            StackRef stack, Ref<ContainerId> to, int? slot = null, long? count = null, int? turns = null) =>
            Of("move_stack", ("stack", stack.Value), ("to", to.Value), ("slot", slot), ("count", count),
                ("turns", turns));

        /// <summary>Lays a stack, or some of it, on the ground.</summary>
        public static Command MoveStack(StackRef stack, Position at, long? count = null) =>
            Of("move_stack", ("stack", stack.Value), ("count", count)).Placed("at", at);

        /// <summary>Drops a stack, or some of it, at an actor's feet.</summary>
        public static Command MoveStack(StackRef stack, ActorId droppedBy, long? count = null) =>
            Of("move_stack", ("stack", stack.Value), ("dropped_by", droppedBy), ("count", count));

        /// <summary>Commands on items, wallets, health and places, as one: all are done, or none.</summary>
        public static Command All(params Command[] steps) =>
            Of("all", ("steps", JsonValue.List(steps.Select(step => step.Fields).ToArray())));

        /// <summary>Makes a container.</summary>
        public static Command<ContainerId> Create(ContainerDef container) =>
            Creating("container", container).Giving(json => (ContainerId)json.AsId());

        /// <summary>Makes an actor.</summary>
        public static Command<ActorId> Create(ActorDef actor) =>
            Creating("actor", actor).Giving(json => (ActorId)json.AsId());

        /// <summary>Makes a bench.</summary>
        public static Command<BenchId> Create(BenchDef bench) =>
            Creating("bench", bench).Giving(json => (BenchId)json.AsId());

        /// <summary>Makes a robot.</summary>
        public static Command<RobotId> Create(RobotDef robot) =>
            Creating("robot", robot).Giving(json => (RobotId)json.AsId());

        /// <summary>Makes a placed pickup.</summary>
        public static Command<PickupId> Create(PickupDef pickup) =>
            Creating("pickup", pickup).Giving(json => (PickupId)json.AsId());

        /// <summary>Changes those settings of a container that are not null in <paramref name="changes"/>.</summary>
        public static Command Configure(Ref<ContainerId> container, ContainerDef changes) =>
            Configuring("container", container.Value, changes);

        /// <summary>Changes those settings of an actor that are not null in <paramref name="changes"/>.</summary>
        public static Command Configure(Ref<ActorId> actor, ActorDef changes) =>
            Configuring("actor", actor.Value, changes);

        /// <summary>Changes those settings of a bench that are not null in <paramref name="changes"/>.</summary>
        public static Command Configure(Ref<BenchId> bench, BenchDef changes) =>
            Configuring("bench", bench.Value, changes);

        /// <summary>Changes those settings of a robot that are not null in <paramref name="changes"/>.</summary>
        public static Command Configure(Ref<RobotId> robot, RobotDef changes) =>
            Configuring("robot", robot.Value, changes);

        /// <summary>
        /// Changes those settings of a placed pickup that are not null in <paramref name="changes"/>.
        /// </summary>
        public static Command Configure(Ref<PickupId> pickup, PickupDef changes) =>
            Configuring("pickup", pickup.Value, changes);

        /// <summary>Destroys an object. What it held falls to the ground.</summary>
        public static Command Destroy(ObjectId id) => Of("destroy", ("id", id));

        /// <summary>Sets a saved value on an object, or else on the economy. Null removes it.</summary>
        public static Command SetVar(string key, JsonValue? value, ObjectId? of = null) =>
            Of("set_var", ("key", key), ("value", value), ("of", JsonValue.Owner(of)));

        /// <summary>Lets time pass, rounded to the nearest tick, as a step of a script does.</summary>
        public static Command Wait(double seconds) => Of("wait", ("seconds", seconds));

        /// <summary>Chooses which events are queued, and how many may wait. Null leaves either as it is.</summary>
        public static Command Subscribe(IEnumerable<Topic>? topics = null, int? capacity = null) =>
            Of("subscribe", ("topics", topics?.Select(Words.Of).ToArray()), ("capacity", capacity));

        /// <summary>
        /// Starts a crafting job, of one unit unless it has a count. At a bench the actor may be null.
        /// </summary>
        public static Command<JobId> Craft(
            Ref<ActorId> actor, string recipe, Batch count = default, string? station = null,
            Ref<BenchId> bench = default, Ref<ContainerId> from = default, Ref<ContainerId> to = default,
            double? within = null, WhenFull whenFull = WhenFull.Wait, bool waitForRoom = false, string? job = null) =>
            Of("craft", ("actor", actor.Value), ("recipe", recipe), ("count", count.Value), ("station", station),
                ("bench", bench.Value), ("from", from.Value), ("to", to.Value), ("within", within),
                ("when_full", Words.Of(whenFull)), ("wait_for_room", waitForRoom), ("job", job))
                .Giving(json => (JobId)json.AsId());

        /// <summary>
        /// Has a bench keep a stock of what a recipe makes. A count of 0 ends the order, and <see cref="Batch.Max"/>
        /// has no limit. With <paramref name="supply"/>, robots bring the inputs of that many units.
        /// </summary>
        public static Command Keep(Ref<BenchId> bench, string recipe, Batch count, int? supply = null) =>
            Of("keep", ("bench", bench.Value), ("recipe", recipe), ("count", count.Value), ("supply", supply));

        /// <summary>Puts a named modifier on an actor or a bench. Null takes it off.</summary>
        public static Command SetModifier(ObjectId of, string name, Modifier? modifier) =>
            Of("set_modifier", ("of", JsonValue.Owner(of)), ("name", name), ("modifier", modifier?.ToJson()));

        /// <summary>Spends one item and applies its effect, to the target or else the user.</summary>
        public static Command Use(Ref<ActorId> actor, string item, Ref<ActorId> target = default) =>
            Of("use", ("actor", actor.Value), ("item", item), ("target", target.Value));

        /// <summary>Spends one item of a slot and applies its effect, to the target or else the user.</summary>
        public static Command Use(Ref<ActorId> actor, StackRef stack, Ref<ActorId> target = default) =>
            Of("use", ("actor", actor.Value), ("stack", stack.Value), ("target", target.Value));

        /// <summary>Applies an effect.</summary>
        public static Command Apply(string effect, Ref<ActorId> target, Ref<ActorId> user = default) =>
            Of("apply", ("effect", effect), ("target", target.Value), ("user", user.Value));

        /// <summary>Picks up what fits of a ground stack, and gives how many.</summary>
        public static Command<long> PickUp(Ref<ActorId> actor, GroundId stack) =>
            Of("pick_up", ("actor", actor.Value), ("stack", stack)).Giving(json => json.AsLong());

        /// <summary>Picks up what fits of the nearest ground stack of an item, and gives how many.</summary>
        public static Command<long> PickUp(Ref<ActorId> actor, string item) =>
            Of("pick_up", ("actor", actor.Value), ("item", item)).Giving(json => json.AsLong());

        /// <summary>Takes a placed pickup, or begins to hold it.</summary>
        public static Command PickUp(Ref<ActorId> actor, PickupId pickup) =>
            Of("pick_up", ("actor", actor.Value), ("pickup", pickup));

        /// <summary>Lets go of a pickup, or else of all, and gives whether the actor was holding one.</summary>
        public static Command<bool> Release(Ref<ActorId> actor, Ref<PickupId> pickup = default) =>
            Of("release", ("actor", actor.Value), ("pickup", pickup.Value)).Giving(json => json.AsBool());

        /// <summary>Turns a robot's item into the robot, and names it if it is new.</summary>
        public static Command<RobotId> Deploy(Ref<ActorId> actor, string item, Position to, string? robot = null) =>
            Of("deploy", ("actor", actor.Value), ("item", item), ("robot", robot))
                .Placed("to", to).Giving(json => (RobotId)json.AsId());

        /// <summary>Keeps a ground stack from robots, or lets them have it again.</summary>
        public static Command Forbid(GroundId stack, bool forbidden = true) =>
            Of("forbid", ("stack", stack), ("forbidden", forbidden));

        /// <summary>Forbids or allows every stack that lies at a place, and gives them.</summary>
        public static Command<IReadOnlyList<GroundId>> Forbid(Position at, bool forbidden = true) =>
            Of("forbid", ("forbidden", forbidden)).Placed("at", at).Giving(Stacks);

        /// <summary>Gives a space a map, in which <c>.</c> is floor and <c>#</c> wall. Null takes it away.</summary>
        public static Command SetMap(IEnumerable<string>? rows, string? space = null) =>
            Of("set_map", ("rows", rows?.ToArray()), ("space", space));

        private static IReadOnlyList<GroundId> Stacks(JsonValue ids) =>
            ids.Items.Select(id => (GroundId)id.AsId()).ToArray();

        private static Command Creating(string key, ObjectDef definition) =>
            new Command(Economy.Given(definition).ToJson().With("do", "create").With(key, definition.Name ?? ""));

        private static Command Configuring(string key, JsonValue? target, ObjectDef changes) =>
            Economy.Given(changes).Name is null
                ? new Command(changes.ToJson().With("do", "configure").With(key, target))
                : throw new ArgumentException("An object's name cannot be changed.", nameof(changes));
    }
}
