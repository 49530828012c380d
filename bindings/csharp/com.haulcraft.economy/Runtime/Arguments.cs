#nullable enable

namespace Haulcraft
{
    /// <summary>A handle, which stays the same across saves, clones and hot reloads. Its default is none.</summary>
    public interface IHandle
    {
        /// <summary>The handle as a number, or 0 for none.</summary>
        ulong Bits { get; }

        /// <summary>Whether it is the default. A handle to what was destroyed is stale, and not none.</summary>
        bool IsNone { get; }
    }

    /// <summary>An object by handle or by name. Both convert to it.</summary>
    public readonly struct Ref<T> where T : struct, IHandle
    {
        private Ref(JsonValue json) => Value = json;

        internal JsonValue? Value { get; }

        /// <summary>By handle.</summary>
        public static implicit operator Ref<T>(T id) => new Ref<T>(id.Bits);

        /// <summary>By name. A container's is a reference, such as <c>player.backpack</c>.</summary>
        public static implicit operator Ref<T>(string? name) => new Ref<T>(name);
    }

    /// <summary>One stack. <c>(container, slot)</c> and a <see cref="GroundId"/> convert to it.</summary>
    public readonly struct StackRef
    {
        private StackRef(JsonValue json) => Value = json;

        internal JsonValue? Value { get; }

        /// <summary>On the ground.</summary>
        public static implicit operator StackRef(GroundId stack) => new StackRef(stack);

        /// <summary>In a slot, counted from 0.</summary>
        public static implicit operator StackRef((ContainerId Container, int Slot) at) => In(at.Container, at.Slot);

        /// <summary>In a slot of a named container.</summary>
        public static implicit operator StackRef((string Container, int Slot) at) => In(at.Container, at.Slot);

        private static StackRef In(JsonValue container, int slot) =>
            new StackRef(JsonValue.Table(("container", container), ("slot", slot)));
    }

    /// <summary>
    /// Items, written as in a content file: <c>ore</c>, <c>3 ore</c>, <c>2 #planks</c> or <c>coal|charcoal</c>.
    /// One such string, or an array of them, converts to it.
    /// </summary>
    public readonly struct Amounts
    {
        private Amounts(JsonValue json) => Value = json;

        internal JsonValue? Value { get; }

        /// <summary>One amount.</summary>
        public static implicit operator Amounts(string? amount) => new Amounts(amount);

        /// <summary>Several amounts.</summary>
        public static implicit operator Amounts(string[]? amounts) => new Amounts(amounts);

        /// <summary>No items, as for a container that no longer wants any.</summary>
        public static Amounts None => new Amounts(JsonValue.List());

        /// <summary>One amount, which makes or matches only stacks with such a durability or data.</summary>
        public static Amounts Of(string item, long count = 1, long? durability = null, JsonValue? data = null) =>
            new Amounts(JsonValue.Table(("item", item), ("count", count), ("durability", durability), ("data", data)));
    }

    /// <summary>A number of units to craft. A number converts to it.</summary>
    public readonly struct Batch
    {
        private Batch(JsonValue json) => Value = json;

        /// <summary>As many as can be.</summary>
        public static Batch Max => new Batch("max");

        internal JsonValue? Value { get; }

        /// <summary>So many.</summary>
        public static implicit operator Batch(long units) => new Batch(units);
    }
}
