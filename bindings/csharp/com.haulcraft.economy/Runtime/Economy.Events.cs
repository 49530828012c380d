#nullable enable
using System;

namespace Haulcraft
{
    public sealed unsafe partial class Economy
    {
        private readonly EconomyEvent[] batch = new EconomyEvent[64];
        private int next;
        private int filled;

        /// <summary>Raised for every event, before the one for its kind. A handler may use the economy.</summary>
        public event Action<EconomyEvent>? Happened;

        /// <summary>Raises the events that wait, oldest first. If a handler throws, the later ones wait on.</summary>
        public void RaiseEvents()
        {
            while (!handle.IsClosed && TryTake(out EconomyEvent taken))
            {
                Happened?.Invoke(taken);
                // A later library has kinds that only Happened can tell of.
                if ((int)taken.Kind < handlers.Length)
                {
                    handlers[(int)taken.Kind]?.Invoke(taken);
                }
            }
        }

        /// <summary>
        /// For <c>foreach</c>: takes the events that wait, oldest first, without raising them. Leaving the loop
        /// early loses none. <see cref="Update"/> leaves none waiting, unless it is told not to raise them.
        /// </summary>
        public EventDrain DrainEvents() => new EventDrain(this);

        /// <summary>Every field of the event that was last taken or raised. This makes garbage.</summary>
        public JsonValue EventJson(in EconomyEvent taken)
        {
            Native.Check(Native.hc_event_json(handle, taken.Serial, out Text json));
            return json.Parse();
        }

        /// <summary>The same as a class of its kind, such as <see cref="CraftedEvent"/>. This makes garbage.</summary>
        public EventView Details(in EconomyEvent taken) => EventView.Of(EventJson(taken));

        internal bool TryTake(out EconomyEvent taken)
        {
            if (next == filled)
            {
                fixed (EconomyEvent* entries = batch)
                {
                    Native.Check(Native.hc_drain_events(
                        handle, entries, (nuint)sizeof(EconomyEvent), (nuint)batch.Length, out nuint count));
                    (next, filled) = (0, (int)count);
                }
            }
            bool any = next < filled;
            taken = any ? batch[next++] : default;
            return any;
        }
    }

    /// <summary>The events of <see cref="Economy.DrainEvents"/>.</summary>
    public struct EventDrain
    {
        private readonly Economy economy;
        private EconomyEvent current;

        internal EventDrain(Economy economy) => (this.economy, current) = (economy, default);

        /// <summary>The event that was last taken.</summary>
        public readonly EconomyEvent Current => current;

        /// <summary>Takes the next event, if there is one.</summary>
        public bool MoveNext() => economy.TryTake(out current);

        /// <summary>Itself.</summary>
        public readonly EventDrain GetEnumerator() => this;
    }
}
