#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Haulcraft
{
    /// <summary>
    /// The settings of an object, for <c>Command.Create</c> and <c>Command.Configure</c>. One that is left out stays
    /// as the object, its kind or the default has it. <see cref="Command.With"/> gives any other key of a file.
    /// </summary>
    public abstract class ObjectDef
    {
        private protected ObjectDef() { }

        /// <summary>What it can be found by. An object needs none.</summary>
        public string? Name { get; set; }

        /// <summary>The template in the content whose settings it overrides.</summary>
        public string? Kind { get; set; }

        /// <summary>Where it stands. For a robot this is its home.</summary>
        public Position? At { get; set; }

        /// <summary>Its team. Robots see their own team's things, and those without a team.</summary>
        public string? Team { get; set; }

        /// <summary>The game's own saved number for it.</summary>
        public ulong? User { get; set; }

        internal JsonValue ToJson()
        {
            JsonValue fields = OwnFields().With("kind", Kind).With("team", Team).With("user", User);
            return At?.WriteTo(fields, "at") ?? fields;
        }

        private protected static JsonValue? Table<T>(IDictionary<string, T> entries, Func<T, JsonValue?> write) =>
            entries.Count == 0
                ? null
                : JsonValue.Table(entries.Select(pair => (pair.Key, write(pair.Value))).ToArray());

        private protected abstract JsonValue OwnFields();
    }

    /// <summary>The settings of a container.</summary>
    public sealed class ContainerDef : ObjectDef
    {
        /// <summary>Its number of slots.</summary>
        public int? Slots { get; set; }

        /// <summary>In place of slots: its size as a grid.</summary>
        public (int Width, int Height)? Grid { get; set; }

        /// <summary>In place of slots: the names of its equipment slots.</summary>
        public IReadOnlyList<string>? Equip { get; set; }

        /// <summary>The most that its contents may weigh.</summary>
        public double? MaxWeight { get; set; }

        /// <summary>The only items and <c>#tags</c> that it takes.</summary>
        public Amounts Accepts { get; set; }

        /// <summary>The most that it holds of these.</summary>
        public Amounts Limits { get; set; }

        /// <summary>A factor on ageing inside it.</summary>
        public double? SpoilRate { get; set; }

        /// <summary>Items that are added to it.</summary>
        public Amounts Holds { get; set; }

        /// <summary>What robots do with it.</summary>
        public Role? Role { get; set; }

        /// <summary>What robots keep in it.</summary>
        public Amounts Wants { get; set; }

        /// <summary>The wants of a higher one are filled first.</summary>
        public int? Priority { get; set; }

        /// <summary>Keys that go back to their defaults, such as <c>accepts</c> to lift a filter.</summary>
        public IReadOnlyList<string>? Unset { get; set; }

        private protected override JsonValue OwnFields() => JsonValue.Table(
            ("slots", Slots), ("grid", Grid is var (width, height) ? JsonValue.List(width, height) : null),
            ("equip", Equip?.ToArray()), ("max_weight", MaxWeight), ("accepts", Accepts.Value),
            ("limits", Limits.Value), ("spoil_rate", SpoilRate), ("holds", Holds.Value), ("role", Words.OfAny(Role)),
            ("wants", Wants.Value), ("priority", Priority), ("unset", Unset?.ToArray()));
    }

    /// <summary>The settings of an actor.</summary>
    public sealed class ActorDef : ObjectDef
    {
        /// <summary>Without it, it cannot be healed or damaged.</summary>
        public double? Health { get; set; }

        /// <summary>The most health that it can have.</summary>
        public double? MaxHealth { get; set; }

        /// <summary>Its level, which recipes may ask for.</summary>
        public int? Level { get; set; }

        /// <summary>Its tags.</summary>
        public IReadOnlyList<string>? Tags { get; set; }

        /// <summary>Its money, by currency.</summary>
        public IDictionary<string, long> Wallet { get; } = new Dictionary<string, long>();

        /// <summary>Its containers, by name.</summary>
        public IDictionary<string, ContainerDef> Containers { get; } = new Dictionary<string, ContainerDef>();

        /// <summary>The container that pickups and crafts use.</summary>
        public string? Main { get; set; }

        /// <summary>The radius from which ground items come to it.</summary>
        public double? Magnet { get; set; }

        private protected override JsonValue OwnFields() => JsonValue.Table(
            ("health", Health), ("max_health", MaxHealth), ("level", Level), ("tags", Tags?.ToArray()),
            ("wallet", Table(Wallet, sum => sum)), ("containers", Table(Containers, container => container.ToJson())),
            ("main", Main), ("magnet", Magnet));
    }

    /// <summary>The settings of a bench.</summary>
    public sealed class BenchDef : ObjectDef
    {
        /// <summary>Its station tag.</summary>
        public string? Station { get; set; }

        /// <summary>The container that it takes inputs from.</summary>
        public Ref<ContainerId> Input { get; set; }

        /// <summary>The container that it fills.</summary>
        public Ref<ContainerId> Output { get; set; }

        /// <summary>The container that it takes fuel from.</summary>
        public Ref<ContainerId> Fuel { get; set; }

        /// <summary>Its own containers. One called input, output or fuel is linked by itself.</summary>
        public IDictionary<string, ContainerDef> Containers { get; } = new Dictionary<string, ContainerDef>();

        /// <summary>The most jobs at once.</summary>
        public int? Cap { get; set; }

        /// <summary>A factor on the pace of its jobs.</summary>
        public double? Speed { get; set; }

        private protected override JsonValue OwnFields() => JsonValue.Table(
            ("station", Station), ("input", Input.Value), ("output", Output.Value), ("fuel", Fuel.Value),
            ("containers", Table(Containers, container => container.ToJson())), ("cap", Cap), ("speed", Speed));
    }

    /// <summary>The settings of a robot.</summary>
    public sealed class RobotDef : ObjectDef
    {
        /// <summary>False keeps it from errands.</summary>
        public bool? Enabled { get; set; }

        /// <summary>The seconds of work that it has left.</summary>
        public double? Fuel { get; set; }

        /// <summary>Its cargo slots.</summary>
        public int? Slots { get; set; }

        /// <summary>How far from home it works.</summary>
        public double? Radius { get; set; }

        /// <summary>In units a second.</summary>
        public double? Speed { get; set; }

        /// <summary>The time to take a load.</summary>
        public double? PickupSeconds { get; set; }

        /// <summary>The time to store a load.</summary>
        public double? StoreSeconds { get; set; }

        /// <summary>The seconds after which waiting work goes before nearer work.</summary>
        public double? Patience { get; set; }

        /// <summary><c>grid</c>, <c>straight</c>, or <c>host</c> for the game to walk it.</summary>
        public string? Navigation { get; set; }

        /// <summary>For the game's own use.</summary>
        public IReadOnlyList<string>? Tags { get; set; }

        private protected override JsonValue OwnFields() => JsonValue.Table(
            ("enabled", Enabled), ("fuel", Fuel), ("slots", Slots), ("radius", Radius), ("speed", Speed),
            ("pickup_seconds", PickupSeconds), ("store_seconds", StoreSeconds), ("patience", Patience),
            ("navigation", Navigation), ("tags", Tags?.ToArray()));
    }

    /// <summary>The settings of a placed pickup.</summary>
    public sealed class PickupDef : ObjectDef
    {
        /// <summary>The effect that it applies.</summary>
        public string? Effect { get; set; }

        /// <summary>What it gives.</summary>
        public Amounts Items { get; set; }

        /// <summary>The loot table that it rolls.</summary>
        public string? Loot { get; set; }

        /// <summary>Only actors with one of these tags can take it.</summary>
        public IReadOnlyList<string>? HasTag { get; set; }

        /// <summary>How it is taken.</summary>
        public Trigger? Trigger { get; set; }

        /// <summary>How long a hold takes.</summary>
        public double? HoldSeconds { get; set; }

        /// <summary>Its reach.</summary>
        public double? Radius { get; set; }

        /// <summary>The seconds until it is back.</summary>
        public double? Respawn { get; set; }

        private protected override JsonValue OwnFields() => JsonValue.Table(
            ("effect", Effect), ("items", Items.Value), ("loot", Loot), ("has_tag", HasTag?.ToArray()),
            ("trigger", Words.OfAny(Trigger)), ("hold_seconds", HoldSeconds), ("radius", Radius), ("respawn", Respawn));
    }

    /// <summary>Factors for the crafts that match its filters.</summary>
    public sealed class Modifier
    {
        /// <summary>Only at this station tag.</summary>
        public string? Station { get; set; }

        /// <summary>Only for this recipe.</summary>
        public string? Recipe { get; set; }

        /// <summary>A factor on the time.</summary>
        public double? Time { get; set; }

        /// <summary>A factor on the price.</summary>
        public double? Cost { get; set; }

        /// <summary>A factor on the outputs.</summary>
        public double? Output { get; set; }

        internal JsonValue ToJson() => JsonValue.Table(
            ("station", Station), ("recipe", Recipe), ("time", Time), ("cost", Cost), ("output", Output));
    }
}
