#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;

namespace Haulcraft
{
    /// <summary>A client's read-only copy of the objects that it may see. It needs no content.</summary>
    public sealed unsafe class Replica : IDisposable
    {
        private readonly ReplicaHandle handle;

        /// <summary>An empty one, which waits for a snapshot.</summary>
        public Replica()
        {
            Native.CheckVersion();
            Native.Check(Native.hc_replica_new(out handle));
        }

        /// <summary>Takes a feed's next update.</summary>
        public News Apply(string update) =>
            TryApply(update, out News? news, out Refusal? why) ? news : throw new RefusedException(why);

        /// <summary>Takes a feed's next update, unless it is <c>out_of_order</c> or a <c>bad_update</c>.</summary>
        public bool TryApply(
            string update, [NotNullWhen(true)] out News? news, [NotNullWhen(false)] out Refusal? refusal)
        {
            using Utf8 text = Utf8.OfPeer(update);
            fixed (byte* bytes = text)
            {
                bool done = Native.Try(Native.hc_replica_apply(handle, bytes, out Text json), out refusal);
                news = done ? new News(json.Parse()) : null;
                return done;
            }
        }

        /// <summary>One object if it is in sight, as it will be some ticks after the last update.</summary>
        public Seen? Find(ObjectId id, double ticks = 0)
        {
            JsonValue found = id.IsNone ? JsonValue.Null : Read(id, ticks);
            return found.IsNull ? null : new Seen(found);
        }

        /// <summary>Every object in sight.</summary>
        public IReadOnlyList<Seen> Objects(double ticks = 0) => Read(default, ticks).Map(each => new Seen(each));

        /// <summary>Frees it.</summary>
        public void Dispose() => handle.Dispose();

        private JsonValue Read(ObjectId id, double ticks)
        {
            Native.Check(Native.hc_replica_read(handle, id.Bits, ticks, out Text json));
            return json.Parse();
        }
    }

    /// <summary>What an update brought.</summary>
    public sealed class News : Answer
    {
        internal News(JsonValue fields) : base(fields) { }

        /// <summary>The server's tick.</summary>
        public long Tick => Fields["tick"].AsLong();

        /// <summary>The server's tick rate.</summary>
        public int TicksPerSecond => (int)Fields["ticks_per_second"].AsLong();

        /// <summary>Whether it replaced all that the replica had.</summary>
        public bool IsSnapshot => Fields["snapshot"].AsBool();

        /// <summary>Each has its <c>event</c>, <c>tick</c> and <c>object</c>, and the fields of its kind.</summary>
        public IReadOnlyList<JsonValue> Events => Fields["events"].Items;

        /// <summary>The objects that came into sight, or changed in a way that no event tells.</summary>
        public IReadOnlyList<ObjectId> Whole => Fields["whole"].Map(id => id.AsId());

        /// <summary>The objects that were destroyed or went out of sight.</summary>
        public IReadOnlyList<ObjectId> Gone => Fields["gone"].Map(id => id.AsId());
    }

    /// <summary>An object as a client sees it. Its <c>Fields</c> also have those of its kind.</summary>
    public sealed class Seen : Answer
    {
        internal Seen(JsonValue fields) : base(fields) { }

        /// <summary>Its handle on the server.</summary>
        public ObjectId Id => Fields["id"].AsId();

        /// <summary>Its name, if any.</summary>
        public string? Name => Fields["name"].OrNull?.AsString();

        /// <summary>Whether the client is shown what it holds and knows.</summary>
        public bool IsOpen => Fields["open"].AsBool();

        /// <summary>Its coordinates, if it has a place of its own. The names of spaces are not sent.</summary>
        public Position? At => Fields["at"].IsNull ? null : (Position?)Position.Read(Fields["at"], JsonValue.Null);

        /// <summary>How full a robot's fuel, a job's present unit or a bench's fire is, from 0 to 1.</summary>
        public double? Gauge => Fields["gauge"]["fraction"].OrNull?.AsDouble();

        /// <summary>One of its own containers, or none.</summary>
        public ContainerId Container(string name) => (ContainerId)Fields["containers"][name].IdOrNone;

        /// <summary>How many of an item are directly in a container: 0 unless it is open.</summary>
        public long Count(string item) => Fields["holds"][item].OrNull?.AsLong() ?? 0;
    }
}
