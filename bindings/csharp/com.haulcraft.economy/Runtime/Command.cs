#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Haulcraft
{
    /// <summary>A change to an economy, as data. It never changes, so one can be kept and used again.</summary>
    /// <remarks>An amount of items is written as in a content file: <c>3 ore</c>, <c>2 #planks</c>.</remarks>
    public class Command
    {
        internal Command(JsonValue fields) => Fields = fields;

        internal JsonValue Fields { get; }

        /// <summary>
        /// Any command by its verb, with the fields of a script's step. It gives its outcome's value.
        /// </summary>
        public static Command<JsonValue> Raw(string verb, params (string Key, JsonValue? Value)[] fields) =>
            Of(verb, fields).Giving(json => json);

        /// <summary>Adds all of the items, or if partial as many as fit, and gives how many.</summary>
        public static Command<long> Add(Ref<ContainerId> to, string items, bool partial = false) =>
            Of("add", ("to", to.Value), ("items", items), ("partial", partial)).Giving(json => json.AsLong());

        /// <summary>Removes all of the items, or if partial as many as there are, and gives how many.</summary>
        public static Command<long> Remove(Ref<ContainerId> from, string items, bool partial = false) =>
            Of("remove", ("from", from.Value), ("items", items), ("partial", partial)).Giving(json => json.AsLong());

        /// <summary>Moves items between containers, and gives how many.</summary>
        public static Command<long> Move(
            Ref<ContainerId> from, Ref<ContainerId> to, string items, bool partial = false) =>
            Of("move", ("from", from.Value), ("to", to.Value), ("items", items),
                ("partial", partial)).Giving(json => json.AsLong());

        /// <summary>Moves all that fits, and gives how many items that was.</summary>
        public static Command<long> TakeAll(Ref<ContainerId> from, Ref<ContainerId> to) =>
            Of("take_all", ("from", from.Value), ("to", to.Value)).Giving(json => json.AsLong());

        /// <summary>Drags a stack, or some of it, to a slot.</summary>
        public static Command MoveStack(
            Ref<ContainerId> from, int fromSlot, Ref<ContainerId> to, int toSlot, long? count = null) =>
            Of("move_stack", ("stack", Slot(from, fromSlot)), ("to", to.Value), ("slot", toSlot), ("count", count));

        /// <summary>Moves as much of a stack as fits, as a shift-click does, and gives how many.</summary>
        public static Command<long> QuickTransfer(Ref<ContainerId> from, int slot, Ref<ContainerId> to) =>
            Of("quick_transfer", ("stack", Slot(from, slot)), ("to", to.Value)).Giving(json => json.AsLong());

        /// <summary>Splits some of a stack off, and gives the slot that they went to.</summary>
        public static Command<long> Split(Ref<ContainerId> container, int slot, long count) =>
            Of("split", ("stack", Slot(container, slot)), ("count", count)).Giving(json => json.AsLong());

        /// <summary>Swaps two slots.</summary>
        public static Command Swap(Ref<ContainerId> a, int aSlot, Ref<ContainerId> b, int bSlot) =>
            Of("swap", ("a", a.Value), ("a_slot", aSlot), ("b", b.Value), ("b_slot", bSlot));

        /// <summary>Sorts a container.</summary>
        public static Command Sort(Ref<ContainerId> container) =>
            Of("sort", ("container", container.Value));

        /// <summary>Lays new items on the ground, and gives their stacks.</summary>
        public static Command<IReadOnlyList<GroundId>> Spawn(string items, double x, double y, double z = 0) =>
            Of("spawn", ("items", items), ("at", JsonValue.List(x, y, z)))
                .Giving<IReadOnlyList<GroundId>>(json => json.Items.Select(id => (GroundId)id.AsId()).ToArray());

        /// <summary>Several inventory commands as one: all are done, or none.</summary>
        public static Command All(params Command[] steps) =>
            Of("all", ("steps", JsonValue.List(steps.Select(step => step.Fields).ToArray())));

        /// <summary>Makes a container. Give more fields with <c>With</c>.</summary>
        public static Command<ContainerId> CreateContainer(
            string name, string? kind = null, double x = 0, double y = 0, double z = 0) =>
            Of("create", ("container", name), ("kind", kind), ("at", JsonValue.List(x, y, z)))
                .Giving(json => (ContainerId)json.AsId());

        /// <summary>Makes an actor.</summary>
        public static Command<ActorId> CreateActor(
            string name, string? kind = null, double x = 0, double y = 0, double z = 0) =>
            Of("create", ("actor", name), ("kind", kind), ("at", JsonValue.List(x, y, z)))
                .Giving(json => (ActorId)json.AsId());

        /// <summary>Makes a bench.</summary>
        public static Command<BenchId> CreateBench(
            string name, string kind, double x = 0, double y = 0, double z = 0) =>
            Of("create", ("bench", name), ("kind", kind), ("at", JsonValue.List(x, y, z)))
                .Giving(json => (BenchId)json.AsId());

        /// <summary>Makes a robot, at its home.</summary>
        public static Command<RobotId> CreateRobot(
            string name, string kind, double x = 0, double y = 0, double z = 0) =>
            Of("create", ("robot", name), ("kind", kind), ("at", JsonValue.List(x, y, z)))
                .Giving(json => (RobotId)json.AsId());

        /// <summary>Destroys an object. What it held falls to the ground.</summary>
        public static Command Destroy(ObjectId id) =>
            Of("destroy", ("id", id.Bits));

        /// <summary>Starts a crafting job.</summary>
        public static Command<JobId> Craft(
            Ref<ActorId> actor, string recipe, long count = 1, string? station = null,
            Ref<BenchId> bench = default, Ref<ContainerId> from = default, Ref<ContainerId> to = default) =>
            Of("craft", ("actor", actor.Value), ("recipe", recipe), ("count", count), ("station", station),
                ("bench", bench.Value), ("from", from.Value), ("to", to.Value))
                .Giving(json => (JobId)json.AsId());

        /// <summary>Cancels a job, and refunds its unfinished units.</summary>
        public static Command Cancel(Ref<JobId> job) =>
            Of("cancel", ("job", job.Value));

        /// <summary>Pauses a job.</summary>
        public static Command Pause(Ref<JobId> job) =>
            Of("pause", ("job", job.Value));

        /// <summary>Resumes a job.</summary>
        public static Command Resume(Ref<JobId> job) =>
            Of("resume", ("job", job.Value));

        /// <summary>Has a bench keep a stock of what a recipe makes. A count of 0 ends the order.</summary>
        public static Command Keep(Ref<BenchId> bench, string recipe, long count) =>
            Of("keep", ("bench", bench.Value), ("recipe", recipe), ("count", count));

        /// <summary>Sends what is crafted at a station tag to the container of that name.</summary>
        public static Command SetRoute(string station, string container) =>
            Of("set_route", ("station", station), ("container", container));

        /// <summary>Spends one item and applies its effect, to the target or else the user.</summary>
        public static Command Use(Ref<ActorId> actor, string item, Ref<ActorId> target = default) =>
            Of("use", ("actor", actor.Value), ("item", item), ("target", target.Value));

        /// <summary>Applies an effect.</summary>
        public static Command Apply(string effect, Ref<ActorId> target, Ref<ActorId> user = default) =>
            Of("apply", ("effect", effect), ("target", target.Value), ("user", user.Value));

        /// <summary>Damages an actor, its shields first.</summary>
        public static Command Damage(Ref<ActorId> actor, double amount) =>
            Of("damage", ("actor", actor.Value), ("amount", amount));

        /// <summary>Adds to an actor's wallet.</summary>
        public static Command Credit(Ref<ActorId> actor, string currency, long amount) =>
            Of("credit", ("actor", actor.Value), ("currency", currency), ("amount", amount));

        /// <summary>Takes from an actor's wallet.</summary>
        public static Command Debit(Ref<ActorId> actor, string currency, long amount) =>
            Of("debit", ("actor", actor.Value), ("currency", currency), ("amount", amount));

        /// <summary>Picks up what fits of a ground stack, and gives how many.</summary>
        public static Command<long> PickUp(Ref<ActorId> actor, GroundId stack) =>
            Of("pick_up", ("actor", actor.Value), ("stack", stack.Bits)).Giving(json => json.AsLong());

        /// <summary>Takes a placed pickup, or begins to hold it.</summary>
        public static Command TakePickup(Ref<ActorId> actor, Ref<PickupId> pickup) =>
            Of("pick_up", ("actor", actor.Value), ("pickup", pickup.Value));

        /// <summary>Turns a robot's item into the robot.</summary>
        public static Command<RobotId> Deploy(Ref<ActorId> actor, string item, double x, double y, double z = 0) =>
            Of("deploy", ("actor", actor.Value), ("item", item), ("to", JsonValue.List(x, y, z)))
                .Giving(json => (RobotId)json.AsId());

        /// <summary>Lifts a robot.</summary>
        public static Command Lift(Ref<RobotId> robot, Ref<ActorId> actor = default) =>
            Of("lift", ("robot", robot.Value), ("actor", actor.Value));

        /// <summary>Stands a carried robot at a new home.</summary>
        public static Command SetDown(Ref<RobotId> robot, double x, double y, double z = 0) =>
            Of("set_down", ("robot", robot.Value), ("to", JsonValue.List(x, y, z)));

        /// <summary>Repairs a robot with the actor's items.</summary>
        public static Command Repair(Ref<RobotId> robot, Ref<ActorId> actor) =>
            Of("repair", ("robot", robot.Value), ("actor", actor.Value));

        /// <summary>Offers a robot an item, such as a hat, and gives whether it was accepted.</summary>
        public static Command<bool> Give(Ref<RobotId> robot, Ref<ActorId> actor, string item) =>
            Of("give", ("robot", robot.Value), ("actor", actor.Value), ("item", item)).Giving(json => json.AsBool());

        /// <summary>The same command with one more field.</summary>
        public Command With(string key, JsonValue? value) => new Command(Fields.With(key, value));

        /// <summary>As JSON.</summary>
        public override string ToString() => Fields.ToString();

        private static Command Of(string verb, params (string Key, JsonValue? Value)[] fields) =>
            new Command(JsonValue.Table(fields).With("do", verb));

        private static JsonValue Slot(Ref<ContainerId> container, int slot) =>
            JsonValue.Table(("container", container.Value), ("slot", slot));

        private Command<T> Giving<T>(Func<JsonValue, T> read) => new Command<T>(Fields, read);
    }

    /// <summary>A command that gives a <typeparamref name="T"/>.</summary>
    public sealed class Command<T> : Command
    {
        internal Command(JsonValue fields, Func<JsonValue, T> read) : base(fields) => Read = read;

        internal Func<JsonValue, T> Read { get; }

        /// <summary>The same command with one more field.</summary>
        public new Command<T> With(string key, JsonValue? value) => new Command<T>(Fields.With(key, value), Read);
    }
}
