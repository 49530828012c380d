#nullable enable
using System.Diagnostics.CodeAnalysis;

namespace Haulcraft
{
    public sealed unsafe partial class Economy
    {
        /// <summary>The container of that reference, such as <c>player.backpack</c>.</summary>
        /// <exception cref="RefusedException">There is none.</exception>
        public ContainerId FindContainer(string name) =>
            TryFind(name, out ContainerId id, out Refusal? why) ? id : throw new RefusedException(why);

        /// <summary>Looks for the container of that name.</summary>
        public bool TryFind(string name, out ContainerId id, [NotNullWhen(false)] out Refusal? refusal)
        {
            id = new ContainerId(Find(1, name, out refusal));
            return refusal is null;
        }

        /// <summary>The actor of that name.</summary>
        /// <exception cref="RefusedException">There is none.</exception>
        public ActorId FindActor(string name) =>
            TryFind(name, out ActorId id, out Refusal? why) ? id : throw new RefusedException(why);

        /// <summary>Looks for the actor of that name.</summary>
        public bool TryFind(string name, out ActorId id, [NotNullWhen(false)] out Refusal? refusal)
        {
            id = new ActorId(Find(2, name, out refusal));
            return refusal is null;
        }

        /// <summary>The bench of that name.</summary>
        /// <exception cref="RefusedException">There is none.</exception>
        public BenchId FindBench(string name) =>
            TryFind(name, out BenchId id, out Refusal? why) ? id : throw new RefusedException(why);

        /// <summary>Looks for the bench of that name.</summary>
        public bool TryFind(string name, out BenchId id, [NotNullWhen(false)] out Refusal? refusal)
        {
            id = new BenchId(Find(3, name, out refusal));
            return refusal is null;
        }

        /// <summary>The robot of that name.</summary>
        /// <exception cref="RefusedException">There is none.</exception>
        public RobotId FindRobot(string name) =>
            TryFind(name, out RobotId id, out Refusal? why) ? id : throw new RefusedException(why);

        /// <summary>Looks for the robot of that name.</summary>
        public bool TryFind(string name, out RobotId id, [NotNullWhen(false)] out Refusal? refusal)
        {
            id = new RobotId(Find(4, name, out refusal));
            return refusal is null;
        }

        /// <summary>The pickup of that name.</summary>
        /// <exception cref="RefusedException">There is none.</exception>
        public PickupId FindPickup(string name) =>
            TryFind(name, out PickupId id, out Refusal? why) ? id : throw new RefusedException(why);

        /// <summary>Looks for the pickup of that name.</summary>
        public bool TryFind(string name, out PickupId id, [NotNullWhen(false)] out Refusal? refusal)
        {
            id = new PickupId(Find(5, name, out refusal));
            return refusal is null;
        }

        /// <summary>The job of that name.</summary>
        /// <exception cref="RefusedException">There is none.</exception>
        public JobId FindJob(string name) =>
            TryFind(name, out JobId id, out Refusal? why) ? id : throw new RefusedException(why);

        /// <summary>Looks for the job of that name.</summary>
        public bool TryFind(string name, out JobId id, [NotNullWhen(false)] out Refusal? refusal)
        {
            id = new JobId(Find(7, name, out refusal));
            return refusal is null;
        }

        private ulong Find(uint kind, string name, out Refusal? refusal)
        {
            using var text = new Utf8(name);
            fixed (byte* bytes = text)
            {
                return Native.Try(Native.hc_find(handle, kind, bytes, out ulong bits), out refusal) ? bits : 0;
            }
        }
    }
}
