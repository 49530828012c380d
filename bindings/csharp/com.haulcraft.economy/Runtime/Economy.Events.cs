#nullable enable
using System;

namespace Haulcraft
{
    public sealed unsafe partial class Economy
    {
        private readonly EconomyEvent[] batch = new EconomyEvent[64];
        private int next;
        private int polled;

        /// <summary>Raised for every event, before the one for its kind. A handler may use the economy.</summary>
        public event Action<EconomyEvent>? Happened;

        /// <inheritdoc cref="EventKind.SlotChanged"/>
        public event Action<EconomyEvent>? SlotChanged;

        /// <inheritdoc cref="EventKind.GroundChanged"/>
        public event Action<EconomyEvent>? GroundChanged;

        /// <inheritdoc cref="EventKind.Crafted"/>
        public event Action<EconomyEvent>? Crafted;

        /// <inheritdoc cref="EventKind.JobChanged"/>
        public event Action<EconomyEvent>? JobChanged;

        /// <inheritdoc cref="EventKind.HealthChanged"/>
        public event Action<EconomyEvent>? HealthChanged;

        /// <inheritdoc cref="EventKind.PickedUp"/>
        public event Action<EconomyEvent>? PickedUp;

        /// <inheritdoc cref="EventKind.Cue"/>
        public event Action<EconomyEvent>? Cue;

        /// <inheritdoc cref="EventKind.StatusChanged"/>
        public event Action<EconomyEvent>? RobotStatusChanged;

        /// <summary>Raises the events that wait, oldest first. If a handler throws, the later ones wait on.</summary>
        public void RaiseEvents()
        {
            while (!handle.IsClosed && TryTakeEvent(out EconomyEvent taken))
            {
                Happened?.Invoke(taken);
                HandlerOf(taken.Kind)?.Invoke(taken);
            }
        }

        /// <summary>Takes the oldest event, if there is one, without raising it.</summary>
        public bool TryTakeEvent(out EconomyEvent taken)
        {
            if (next == polled)
            {
                fixed (EconomyEvent* entries = batch)
                {
                    Native.Check(Native.hc_poll_events(handle, entries, (nuint)batch.Length, out nuint count));
                    (next, polled) = (0, (int)count);
                }
            }
            bool any = next < polled;
            taken = any ? batch[next++] : default;
            return any;
        }

        /// <summary>Every field of the event that was last taken or raised. This makes garbage.</summary>
        public JsonValue Details(in EconomyEvent taken)
        {
            Native.Check(Native.hc_event_json(handle, taken.Serial, out Text json));
            return json.Parse();
        }

        private Action<EconomyEvent>? HandlerOf(EventKind kind) => kind switch
        {
            EventKind.SlotChanged => SlotChanged,
            EventKind.GroundChanged => GroundChanged,
            EventKind.Crafted => Crafted,
            EventKind.JobChanged => JobChanged,
            EventKind.HealthChanged => HealthChanged,
            EventKind.PickedUp => PickedUp,
            EventKind.Cue => Cue,
            EventKind.StatusChanged => RobotStatusChanged,
            _ => null,
        };
    }
}
