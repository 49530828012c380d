#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Haulcraft
{
    // Containers, stacks and the ground.
    public partial class Command
    {
        /// <summary>Adds all of the items, or if partial as many as fit, and gives how many.</summary>
        public static Command<long> Add(Ref<ContainerId> to, Amounts items, bool partial = false) =>
            Of("add", ("to", to.Value), ("items", items.Value), ("partial", partial)).Giving(json => json.AsLong());

        /// <summary>Removes all of the items, or if partial as many as there are, and gives how many.</summary>
        public static Command<long> Remove(Ref<ContainerId> from, Amounts items, bool partial = false) =>
            Of("remove", ("from", from.Value), ("items", items.Value), ("partial", partial))
                .Giving(json => json.AsLong());

        /// <summary>Moves items between containers, and gives how many.</summary>
        public static Command<long> Move(
            Ref<ContainerId> from, Ref<ContainerId> to, Amounts items, bool partial = false) =>
            Of("move", ("from", from.Value), ("to", to.Value), ("items", items.Value), ("partial", partial))
                .Giving(json => json.AsLong());

        /// <summary>Moves all that fits, and gives how many items that was.</summary>
        public static Command<long> TakeAll(Ref<ContainerId> from, Ref<ContainerId> to) =>
            Of("take_all", ("from", from.Value), ("to", to.Value)).Giving(json => json.AsLong());

        /// <summary>Swaps two slots.</summary>
        public static Command Swap(Ref<ContainerId> a, int aSlot, Ref<ContainerId> b, int bSlot) =>
            Of("swap", ("a", a.Value), ("a_slot", aSlot), ("b", b.Value), ("b_slot", bSlot));

        /// <summary>Changes a container's number of slots.</summary>
        public static Command Resize(Ref<ContainerId> container, int slots, Overflow overflow = Overflow.Refuse) =>
            Of("resize", ("container", container.Value), ("slots", slots), ("overflow", Words.Of(overflow)));

        /// <summary>Merges a container's equal stacks and orders them.</summary>
        public static Command Sort(Ref<ContainerId> container) => Of("sort", ("container", container.Value));

        /// <summary>Lays new items on the ground, and gives their stacks.</summary>
        public static Command<IReadOnlyList<GroundId>> Spawn(
            Amounts items, Position at, string? team = null, string? loot = null) =>
            Of("spawn", ("items", items.Value), ("team", team), ("loot", loot)).Placed("at", at).Giving(Stacks);

        /// <summary>Rolls a loot table into a container, and gives how many items came.</summary>
        public static Command<long> AddLoot(Ref<ContainerId> to, string loot) =>
            Of("add_loot", ("to", to.Value), ("loot", loot)).Giving(json => json.AsLong());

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

        /// <summary>Takes a stack, or some of it, out of the economy.</summary>
        public static Command RemoveStack(StackRef stack, long? count = null) =>
            Of("remove_stack", ("stack", stack.Value), ("count", count));

        /// <summary>Moves as much of a stack as fits, as a shift-click does, and gives how many.</summary>
        public static Command<long> QuickTransfer(StackRef stack, Ref<ContainerId> to) =>
            Of("quick_transfer", ("stack", stack.Value), ("to", to.Value)).Giving(json => json.AsLong());

        /// <summary>Splits some of a stack off, and gives the slot that they went to.</summary>
        public static Command<int> Split(StackRef stack, long count) =>
            Of("split", ("stack", stack.Value), ("count", count)).Giving(json => (int)json.AsLong());

        /// <summary>Moves as much of a stack as fits onto an equal one, and gives how many.</summary>
        public static Command<long> Merge(StackRef stack, StackRef onto) =>
            Of("merge", ("stack", stack.Value), ("onto", onto.Value)).Giving(json => json.AsLong());

        /// <summary>Sets the durability of a whole stack. At 0 it breaks.</summary>
        public static Command SetDurability(StackRef stack, long durability) =>
            Of("set_durability", ("stack", stack.Value), ("durability", durability));

        /// <summary>Replaces the data of a whole stack with a table.</summary>
        public static Command SetData(StackRef stack, JsonValue data) =>
            Of("set_data", ("stack", stack.Value), ("data", data));

        /// <summary>Commands on items, wallets, health and places, as one: all are done, or none.</summary>
        public static Command All(params Command[] steps) =>
            Of("all", ("steps", JsonValue.List(steps.Select(step => step.Fields).ToArray())));

        private static IReadOnlyList<GroundId> Stacks(JsonValue ids) =>
            ids.Items.Select(id => (GroundId)id.AsId()).ToArray();
    }
}
