#nullable enable
using System;
using System.Collections.Generic;

namespace Haulcraft
{
    /// <summary>Makes the updates for one client. Get one from <see cref="Economy.OpenFeed"/>.</summary>
    public sealed unsafe class Feed : IDisposable
    {
        private readonly EconomyHandle economy;
        private readonly ulong number;
        private bool isClosed;

        internal Feed(EconomyHandle economy)
        {
            this.economy = economy;
            Native.Check(Native.hc_feed_open(economy, out number));
        }

        /// <summary>The next text to send, reliably and in order. Its events are still raised as usual.</summary>
        public string Update(Sight sight)
        {
            using var text = new Utf8(Economy.Given(sight).Write().ToString());
            fixed (byte* bytes = text)
            {
                Native.Check(Native.hc_feed_update(economy, number, bytes, out Text update));
                return update.ToString();
            }
        }

        /// <summary>Makes the next update a snapshot: for a client that connects again, or has lost one.</summary>
        public void Restart() => Native.Check(Native.hc_feed_restart(economy, number));

        /// <summary>Stops keeping events for it.</summary>
        public void Dispose()
        {
            if (!isClosed && !economy.IsClosed)
            {
                Native.Check(Native.hc_feed_close(economy, number));
            }
            isClosed = true;
        }
    }

    /// <summary>What a client may see from outside, and what is open to it.</summary>
    public sealed class Sight
    {
        private readonly JsonValue around = JsonValue.Table();

        /// <summary>Nothing but what its lists have.</summary>
        public Sight() { }

        /// <summary>Also all within a radius of an actor, and into what is within its reach.</summary>
        public Sight(ActorId around, double radius, double reach) =>
            this.around = JsonValue.Table(("around", around), ("radius", radius), ("reach", reach));

        /// <summary>What it sees from outside.</summary>
        public IList<ObjectId> See { get; } = new List<ObjectId>();

        /// <summary>What it sees into.</summary>
        public IList<ObjectId> Open { get; } = new List<ObjectId>();

        /// <summary>Takes back what the others show.</summary>
        public IList<ObjectId> Hide { get; } = new List<ObjectId>();

        internal JsonValue Write() => around.With("see", List(See)).With("open", List(Open)).With("hide", List(Hide));

        private static JsonValue? List(IList<ObjectId> objects) => JsonValue.ListOf(objects, id => id);
    }
}
