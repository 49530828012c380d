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

    /// <summary>One application of an effect. It lasts until the callback returns.</summary>
    public readonly unsafe ref struct EffectContext
    {
        private readonly IntPtr call;
        private readonly Layout* effect;

        internal EffectContext(IntPtr call, IntPtr effect)
        {
            this.call = call;
            this.effect = (Layout*)effect;
        }

        /// <summary>The actor that applies it, if any.</summary>
        public ActorId User => effect->User;

        /// <summary>The actor that it acts on, if any.</summary>
        public ActorId Target => effect->Target;

        /// <summary>The target's health when it began.</summary>
        public double Health => effect->Health;

        /// <summary>The most that the target can have, which is 0 if it cannot be damaged.</summary>
        public double MaxHealth => effect->MaxHealth;

        /// <summary>The effect's name.</summary>
        public string Name => Native.Name(effect->Name) ?? "";

        /// <summary>The item that is being spent.</summary>
        public string? Item => Native.Name(effect->Item);

        /// <summary>The effect's fields, as the content gives them.</summary>
        public JsonValue ReadFields() => JsonReader.Read(Native.Decode(effect->Fields));

        /// <summary>
        /// The saved values of the <c>economy</c> and the <c>target</c>, and the spent <c>item</c>'s data.
        /// </summary>
        public JsonValue ReadVars() => Callback.Vars(call);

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
