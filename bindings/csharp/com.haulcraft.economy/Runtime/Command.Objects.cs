#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Haulcraft
{
    // Objects of any kind, actors, and the economy as a whole.
    public partial class Command
    {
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
            Of("set_var", ("key", key), ("value", value), ("of", Owner(of)));

        /// <summary>Sets the game's own saved number on an object.</summary>
        public static Command SetUser(ObjectId of, ulong user) => Of("set_user", ("of", Owner(of)), ("user", user));

        /// <summary>Puts an actor at a place. <see cref="Economy.MoveActor"/> does so without garbage.</summary>
        public static Command MoveActor(Ref<ActorId> actor, Position to) =>
            Of("move_actor", ("actor", actor.Value)).Placed("to", to);

        /// <summary>Sets an actor's health, kept between 0 and its maximum.</summary>
        public static Command SetHealth(Ref<ActorId> actor, double health) =>
            Of("set_health", ("actor", actor.Value), ("health", health));

        /// <summary>Adds to an actor's wallet.</summary>
        public static Command Credit(Ref<ActorId> actor, string currency, long amount) =>
            Of("credit", ("actor", actor.Value), ("currency", currency), ("amount", amount));

        /// <summary>Takes from an actor's wallet.</summary>
        public static Command Debit(Ref<ActorId> actor, string currency, long amount) =>
            Of("debit", ("actor", actor.Value), ("currency", currency), ("amount", amount));

        /// <summary>Moves money from one wallet to another.</summary>
        public static Command Pay(Ref<ActorId> from, Ref<ActorId> to, string currency, long amount) =>
            Of("pay", ("from", from.Value), ("to", to.Value), ("currency", currency), ("amount", amount));

        /// <summary>Lets time pass, rounded to the nearest tick, as a step of a script does.</summary>
        public static Command Wait(double seconds) => Of("wait", ("seconds", seconds));

        /// <summary>Chooses which events are queued, and how many may wait. Null leaves either as it is.</summary>
        public static Command Subscribe(IEnumerable<Topic>? topics = null, int? capacity = null) =>
            Of("subscribe", ("topics", topics?.Select(Words.Of).ToArray()), ("capacity", capacity));

        private static Command Creating(string key, ObjectDef definition) =>
            new Command(Economy.Given(definition).ToJson().With("do", "create").With(key, definition.Name ?? ""));

        private static Command Configuring(string key, JsonValue? target, ObjectDef changes) =>
            Economy.Given(changes).Name is null
                ? new Command(changes.ToJson().With("do", "configure").With(key, target))
                : throw new ArgumentException("An object's name cannot be changed.", nameof(changes));

        private static JsonValue? Owner(ObjectId? of) => of is ObjectId id ? JsonValue.Table(("id", id)) : null;
    }
}
