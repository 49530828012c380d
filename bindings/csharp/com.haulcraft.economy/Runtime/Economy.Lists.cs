#nullable enable
using System;
using System.Collections.Generic;

namespace Haulcraft
{
    // The lists that a game draws on each frame. They make garbage only when they grow.
    public sealed unsafe partial class Economy
    {
        private static readonly Reader Slots = Native.hc_read_slots;
        private static readonly Reader Ground =
            (EconomyHandle economy, ulong _, void* buffer, nuint size, nuint capacity, out nuint count) =>
                Native.hc_read_ground(economy, buffer, size, capacity, out count);
        private static readonly Reader Jobs =
            (EconomyHandle economy, ulong _, void* buffer, nuint size, nuint capacity, out nuint count) =>
                Native.hc_read_jobs(economy, buffer, size, capacity, out count);
        private static readonly Reader Robots =
            (EconomyHandle economy, ulong _, void* buffer, nuint size, nuint capacity, out nuint count) =>
                Native.hc_read_robots(economy, buffer, size, capacity, out count);

        private delegate Status Reader(
            EconomyHandle economy, ulong of, void* buffer, nuint size, nuint capacity, out nuint count);

        /// <summary>Replaces a list's contents with a container's slots in order, the empty ones too.</summary>
        public void ReadSlots(ContainerId container, List<StackInfo> into) => Read(Slots, container.Bits, into);

        /// <summary>Fills a buffer with a container's slots in order, the empty ones too.</summary>
        /// <returns>How many there are, which may be more than fit.</returns>
        public int ReadSlots(ContainerId container, Span<StackInfo> buffer) => Read(Slots, container.Bits, buffer);

        /// <summary>Replaces a list's contents with every stack on the ground.</summary>
        public void ReadGround(List<GroundInfo> into) => Read(Ground, 0, into);

        /// <summary>Fills a buffer with every stack on the ground.</summary>
        /// <returns>How many there are, which may be more than fit.</returns>
        public int ReadGround(Span<GroundInfo> buffer) => Read(Ground, 0, buffer);

        /// <summary>Replaces a list's contents with every crafting job.</summary>
        public void ReadJobs(List<JobInfo> into) => Read(Jobs, 0, into);

        /// <summary>Fills a buffer with every crafting job.</summary>
        /// <returns>How many there are, which may be more than fit.</returns>
        public int ReadJobs(Span<JobInfo> buffer) => Read(Jobs, 0, buffer);

        /// <summary>Replaces a list's contents with every robot.</summary>
        public void ReadRobots(List<RobotInfo> into) => Read(Robots, 0, into);

        /// <summary>Fills a buffer with every robot.</summary>
        /// <returns>How many there are, which may be more than fit.</returns>
        public int ReadRobots(Span<RobotInfo> buffer) => Read(Robots, 0, buffer);

        private int Read<T>(Reader read, ulong of, Span<T> buffer) where T : unmanaged
        {
            fixed (T* entries = buffer)
            {
                Native.Check(read(handle, of, entries, (nuint)sizeof(T), (nuint)buffer.Length, out nuint count));
                return (int)count;
            }
        }

        private void Read<T>(Reader read, ulong of, List<T> into) where T : unmanaged
        {
            // .NET Standard does not lend out a list's own array.
            T[] buffer = Scratch<T>.Buffer ?? Array.Empty<T>();
            int count = Read<T>(read, of, buffer.AsSpan());
            if (count > buffer.Length)
            {
                Scratch<T>.Buffer = buffer = new T[count + count / 2];
                Read<T>(read, of, buffer.AsSpan());
            }
            Given(into).Clear();
            for (int index = 0; index < count; index++)
            {
                into.Add(buffer[index]);
            }
        }

        private static class Scratch<T>
        {
            [ThreadStatic]
            public static T[]? Buffer;
        }
    }
}
