#nullable enable

namespace Haulcraft
{
    public sealed unsafe partial class Economy
    {
        /// <summary>The container of that reference, such as <c>player.backpack</c>.</summary>
        /// <exception cref="RefusedException">There is none.</exception>
        public ContainerId FindContainer(string name) => new ContainerId(Find(ObjectKind.Container, name, true));

        /// <summary>Looks for the container of that name.</summary>
        public bool TryFindContainer(string name, out ContainerId id) =>
            !(id = new ContainerId(Find(ObjectKind.Container, name, false))).IsNone;

        /// <summary>The actor of that name.</summary>
        /// <exception cref="RefusedException">There is none.</exception>
        public ActorId FindActor(string name) => new ActorId(Find(ObjectKind.Actor, name, true));

        /// <summary>Looks for the actor of that name.</summary>
        public bool TryFindActor(string name, out ActorId id) =>
            !(id = new ActorId(Find(ObjectKind.Actor, name, false))).IsNone;

        /// <summary>The bench of that name.</summary>
        /// <exception cref="RefusedException">There is none.</exception>
        public BenchId FindBench(string name) => new BenchId(Find(ObjectKind.Bench, name, true));

        /// <summary>Looks for the bench of that name.</summary>
        public bool TryFindBench(string name, out BenchId id) =>
            !(id = new BenchId(Find(ObjectKind.Bench, name, false))).IsNone;

        /// <summary>The robot of that name.</summary>
        /// <exception cref="RefusedException">There is none.</exception>
        public RobotId FindRobot(string name) => new RobotId(Find(ObjectKind.Robot, name, true));

        /// <summary>Looks for the robot of that name.</summary>
        public bool TryFindRobot(string name, out RobotId id) =>
            !(id = new RobotId(Find(ObjectKind.Robot, name, false))).IsNone;

        /// <summary>The pickup of that name.</summary>
        /// <exception cref="RefusedException">There is none.</exception>
        public PickupId FindPickup(string name) => new PickupId(Find(ObjectKind.Pickup, name, true));

        /// <summary>Looks for the pickup of that name.</summary>
        public bool TryFindPickup(string name, out PickupId id) =>
            !(id = new PickupId(Find(ObjectKind.Pickup, name, false))).IsNone;

        /// <summary>The job of that name.</summary>
        /// <exception cref="RefusedException">There is none.</exception>
        public JobId FindJob(string name) => new JobId(Find(ObjectKind.Job, name, true));

        /// <summary>Looks for the job of that name.</summary>
        public bool TryFindJob(string name, out JobId id) =>
            !(id = new JobId(Find(ObjectKind.Job, name, false))).IsNone;

        private ulong Find(ObjectKind kind, string name, bool needed)
        {
            using var text = new Utf8(name);
            fixed (byte* bytes = text)
            {
                bool found = Native.Try(Native.hc_find(handle, kind, bytes, out ulong bits), out Refusal? why);
                return found ? bits : needed ? throw new RefusedException(why!) : 0UL;
            }
        }
    }
}
