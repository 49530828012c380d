#nullable enable
using System;

namespace Haulcraft
{
    // What a game calls on each frame. None of it makes garbage.
    public sealed unsafe partial class Economy
    {
        /// <summary>The present tick and the tick rate.</summary>
        public EconomyTime Now
        {
            get
            {
                Native.Check(Native.hc_now(handle, out EconomyTime time));
                return time;
            }
        }

        /// <summary>Lets a frame's time pass, keeping the part of a tick that is left over.</summary>
        /// <param name="seconds">The frame's time.</param>
        /// <param name="raiseEvents">False leaves the events for <see cref="DrainEvents"/>.</param>
        public Advanced Update(double seconds, bool raiseEvents = true)
        {
            Native.Check(Native.hc_update(handle, seconds, out Advanced advanced));
            if (raiseEvents)
            {
                RaiseEvents();
            }
            return advanced;
        }

        /// <summary>
        /// Lets whole ticks pass. The events wait for <see cref="RaiseEvents"/> or <see cref="DrainEvents"/>.
        /// </summary>
        /// <param name="ticks">How many.</param>
        /// <param name="budget">Above 0, it stops early after about this much work.</param>
        public Advanced Advance(long ticks, long budget = 0)
        {
            ulong most = Native.Unsigned(budget, nameof(budget));
            Native.Check(Native.hc_advance(handle, Native.Unsigned(ticks, nameof(ticks)), most, out Advanced advanced));
            return advanced;
        }

        /// <summary>Puts an actor at a place.</summary>
        public void MoveActor(ActorId actor, Position to) =>
            Native.Check(Native.hc_move_actor(handle, actor.Bits, to.X, to.Y, to.Z, to.NativeSpace));

        /// <summary>Tells where the game has walked a host-driven robot to.</summary>
        public void ReportPosition(RobotId robot, Position to) =>
            Native.Check(Native.hc_report_position(handle, robot.Bits, to.X, to.Y, to.Z, to.NativeSpace));

        /// <summary>Counts an item, a <c>#tag</c> or <c>a|b</c> directly in a container.</summary>
        public long Count(ContainerId container, string item)
        {
            using var text = new Utf8(item);
            fixed (byte* bytes = text)
            {
                Native.Check(Native.hc_count(handle, container.Bits, bytes, out ulong count));
                return (long)count;
            }
        }

        /// <summary>A number that changes whenever the container does, so that a UI can skip the rest.</summary>
        public uint Revision(ContainerId container)
        {
            Native.Check(Native.hc_revision(handle, container.Bits, out uint revision));
            return revision;
        }

        /// <summary>The seconds until an actor can apply an effect again.</summary>
        public double CooldownLeft(ActorId actor, string effect)
        {
            using var text = new Utf8(effect);
            fixed (byte* bytes = text)
            {
                Native.Check(Native.hc_cooldown_left(handle, actor.Bits, bytes, out double seconds));
                return seconds;
            }
        }

        /// <summary>An actor's place and health.</summary>
        public ActorInfo ReadActor(ActorId actor)
        {
            Native.Check(Native.hc_read_actor(handle, actor.Bits, out ActorInfo state, (nuint)sizeof(ActorInfo)));
            return state;
        }
    }
}
