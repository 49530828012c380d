#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Haulcraft
{
    /// <summary>The code of one of the game's own effect kinds.</summary>
    /// <remarks>
    /// If the rules refuse one of its actions, the whole application is refused with that code and
    /// undone. So it is, with <c>seam_failed</c>, after any other exception.
    /// </remarks>
    public delegate void EffectCode(EffectContext effect);

    /// <summary>
    /// A condition, or the part of a decorator that says whether what it wraps runs. It may act as an
    /// <see cref="EffectCode"/> does.
    /// </summary>
    public delegate bool EffectTest(EffectContext effect);

    /// <summary>One application of an effect. It lasts until the callback returns.</summary>
    public readonly unsafe ref struct EffectContext
    {
        private readonly IntPtr call;

        // An effect kind is shown a struct, which makes no garbage. A decorator or a condition is shown JSON.
        private readonly Layout* effect;
        private readonly JsonValue? question;

        internal EffectContext(IntPtr call, IntPtr effect)
        {
            this.call = call;
            this.effect = (Layout*)effect;
            question = null;
        }

        internal EffectContext(IntPtr call, JsonValue question)
        {
            this.call = call;
            effect = null;
            this.question = question;
        }

        /// <summary>The actor that applies it, if any.</summary>
        public ActorId User => question is null ? effect->User : (ActorId)question["user"].IdOrNone;

        /// <summary>The actor that it acts on, if any.</summary>
        public ActorId Target => question is null ? effect->Target : (ActorId)question["target"].IdOrNone;

        /// <summary>The target's health when it began.</summary>
        public double Health => question?["health"].AsDouble() ?? effect->Health;

        /// <summary>The most that the target can have, which is 0 if it cannot be damaged.</summary>
        public double MaxHealth => question?["max_health"].AsDouble() ?? effect->MaxHealth;

        /// <summary>The effect's name.</summary>
        public string Name => question?["name"].AsString() ?? Native.Name(effect->Name) ?? "";

        /// <summary>The item that is being spent.</summary>
        public string? Item => question is null ? Native.Name(effect->Item) : question["item"].OrNull?.AsString();

        /// <summary>The pickup that is being taken, if any.</summary>
        public PickupId Pickup => (PickupId)(question ?? Callback.Request(call, "question"))["pickup"].IdOrNone;

        /// <summary>The fields that the content gives this kind here.</summary>
        public JsonValue ReadFields() => question?["fields"] ?? JsonReader.Read(Native.Decode(effect->Fields));

        /// <summary>
        /// The saved values of the <c>economy</c> and the <c>target</c>, and the spent <c>item</c>'s data.
        /// </summary>
        public JsonValue ReadVars() => Callback.Vars(call);

        /// <summary>An actor as it is now.</summary>
        public ActorFacts ReadActor(ActorId actor) =>
            new ActorFacts(Callback.Request(call, "actor", JsonValue.Table(("actor", actor))));

        /// <summary>A container as it is now.</summary>
        public ContainerFacts ReadContainer(ContainerId container) =>
            new ContainerFacts(Callback.Request(call, "container", JsonValue.Table(("container", container))));

        /// <summary>Carries out any command that can be a step of <c>all</c>.</summary>
        public void Execute(Command command) => Callback.Request(call, "execute", Economy.Given(command).Fields);

        /// <summary>Carries out such a command, and gives its result.</summary>
        public T Execute<T>(Command<T> command) =>
            Economy.Given(command).Read(Callback.Request(call, "execute", command.Fields)["value"]);

        /// <summary>Sets a saved value of an object, or else of the economy. Null removes it.</summary>
        public void SetVar(string key, JsonValue? value, ObjectId of = default) => Callback.Request(
            call, "set_var", JsonValue.Table(("key", key), ("value", value), ("of", of.IsNone ? JsonValue.Null : of)));

        /// <summary>Heals an actor, unless it is dead or has no health.</summary>
        public void Heal(ActorId actor, double amount) => Native.Check(Native.hc_call_heal(call, actor.Bits, amount));

        /// <summary>Damages an actor, its shields first.</summary>
        public void Damage(ActorId actor, double amount) =>
            Native.Check(Native.hc_call_damage(call, actor.Bits, amount));

        /// <summary>
        /// A number from 0 to below <paramref name="bound"/>, from a stream that is saved with the state.
        /// </summary>
        public long Roll(long bound)
        {
            Native.Check(Native.hc_call_roll(call, Native.Unsigned(bound, nameof(bound)), out ulong roll));
            return (long)roll;
        }

        /// <summary>Adds an amount, such as <c>3 ore</c>, to an actor's main container.</summary>
        public void Give(ActorId actor, string items)
        {
            using var text = new Utf8(items);
            fixed (byte* bytes = text)
            {
                Native.Check(Native.hc_call_give(call, actor.Bits, bytes));
            }
        }

        /// <summary>Removes an amount from an actor's main container.</summary>
        public void Take(ActorId actor, string items)
        {
            using var text = new Utf8(items);
            fixed (byte* bytes = text)
            {
                Native.Check(Native.hc_call_take(call, actor.Bits, bytes));
            }
        }

        /// <summary>Adds to an actor's wallet.</summary>
        public void Credit(ActorId actor, string currency, long amount)
        {
            using var text = new Utf8(currency);
            fixed (byte* bytes = text)
            {
                Native.Check(Native.hc_call_credit(call, actor.Bits, bytes, Native.Unsigned(amount, nameof(amount))));
            }
        }

        /// <summary>Takes from an actor's wallet.</summary>
        public void Debit(ActorId actor, string currency, long amount)
        {
            using var text = new Utf8(currency);
            fixed (byte* bytes = text)
            {
                Native.Check(Native.hc_call_debit(call, actor.Bits, bytes, Native.Unsigned(amount, nameof(amount))));
            }
        }

        /// <summary>Runs another of the content's effects on the same target, without its cooldown.</summary>
        public void Run(string effect)
        {
            using var text = new Utf8(effect);
            fixed (byte* bytes = text)
            {
                Native.Check(Native.hc_call_run(call, bytes));
            }
        }

        /// <summary>Refuses the application as <c>rejected</c>, and undoes what it did.</summary>
        public void Refuse(string reason)
        {
            using var text = new Utf8(reason);
            fixed (byte* bytes = text)
            {
                Native.Check(Native.hc_call_refuse(call, bytes));
            }
        }

        /// <summary>Emits a cue on the target, such as the <c>sound</c> named <c>gulp</c>.</summary>
        public void Cue(string kind, string name)
        {
            using Utf8 kindText = new Utf8(kind), nameText = new Utf8(name);
            fixed (byte* kindBytes = kindText)
            fixed (byte* nameBytes = nameText)
            {
                Native.Check(Native.hc_call_cue(call, kindBytes, nameBytes));
            }
        }

        [StructLayout(LayoutKind.Sequential)]
        private readonly struct Layout
        {
            public readonly ActorId User, Target;
            public readonly double Health, MaxHealth;
            public readonly IntPtr Name, Item, Fields;
        }
    }
}
