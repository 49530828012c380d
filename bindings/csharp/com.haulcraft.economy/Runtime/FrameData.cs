#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Haulcraft
{
    // The library fills these in place, so their fields are in the order of haulcraft.h.

    /// <summary>Items of one kind, together.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct StackInfo
    {
        private readonly IntPtr item;
        private readonly ulong count;
        private readonly ContainerId contents;
        private readonly uint durability;
        private readonly uint turns;

        /// <summary>The item, or null in an empty slot.</summary>
        public string? Item => Native.Name(item);

        /// <summary>How many.</summary>
        public long Count => (long)count;

        /// <summary>The container that it is, such as a pouch's inside, if any.</summary>
        public ContainerId Contents => contents;

        /// <summary>What is left of its durability, or 0 if it has none.</summary>
        public long Durability => durability;

        /// <summary>Its quarter turns in a grid.</summary>
        public int Turns => (int)turns;

        /// <inheritdoc/>
        public override string ToString() => Item is null ? "empty" : $"{Count} {Item}";
    }

    /// <summary>A stack on the ground.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct GroundInfo
    {
        private readonly GroundId id;
        private readonly Position at;
        private readonly IntPtr item;
        private readonly ulong count;
        private readonly ContainerId contents;
        private readonly RobotId claimedBy;
        private readonly uint durability;
        private readonly byte forbidden;

        /// <summary>Its handle.</summary>
        public GroundId Id => id;

        /// <summary>Where it lies.</summary>
        public Position At => at;

        /// <summary>The item.</summary>
        public string Item => Native.Name(item) ?? "";

        /// <summary>How many.</summary>
        public long Count => (long)count;

        /// <inheritdoc cref="StackInfo.Contents"/>
        public ContainerId Contents => contents;

        /// <summary>The robot that is coming for it, if any.</summary>
        public RobotId ClaimedBy => claimedBy;

        /// <inheritdoc cref="StackInfo.Durability"/>
        public long Durability => durability;

        /// <summary>Whether robots must leave it.</summary>
        public bool Forbidden => forbidden != 0;

        /// <inheritdoc/>
        public override string ToString() => $"{Count} {Item} at {At}";
    }

    /// <summary>A robot, to draw.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct RobotInfo
    {
        private readonly RobotId id;
        private readonly ulong user;
        private readonly ContainerId cargo;
        private readonly Position at;
        private readonly double fuelFraction;
        private readonly IntPtr look;
        private readonly IntPtr wearing;
        private readonly RobotStatus status;
        private readonly byte light;
        private readonly byte solid;

        /// <summary>Its handle.</summary>
        public RobotId Id => id;

        /// <summary>The game's own number for it.</summary>
        public ulong User => user;

        /// <summary>The container that holds its load.</summary>
        public ContainerId Cargo => cargo;

        /// <summary>Where it is, which may be between two ticks.</summary>
        public Position At => at;

        /// <summary>Its fuel, from 0 to 1.</summary>
        public double FuelFraction => fuelFraction;

        /// <summary>The look of its fuel section.</summary>
        public string Look => Native.Name(look) ?? "";

        /// <summary>The item that it wears.</summary>
        public string? Wearing => Native.Name(wearing);

        /// <summary>What it is doing.</summary>
        public RobotStatus Status => status;

        /// <summary>Whether its light is on.</summary>
        public bool Light => light != 0;

        /// <summary>Whether things should collide with it.</summary>
        public bool Solid => solid != 0;

        /// <inheritdoc/>
        public override string ToString() => $"{Id} at {At}: {Status}";
    }

    /// <summary>A crafting job, for a progress bar.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct JobInfo
    {
        private readonly JobId id;
        private readonly ActorId crafter;
        private readonly BenchId bench;
        private readonly ulong count;
        private readonly ulong done;
        private readonly double progress;
        private readonly IntPtr recipe;
        private readonly IntPtr reason;
        private readonly JobState state;

        /// <summary>Its handle.</summary>
        public JobId Id => id;

        /// <summary>The actor, if any.</summary>
        public ActorId Crafter => crafter;

        /// <summary>The bench, if any.</summary>
        public BenchId Bench => bench;

        /// <summary>How many units it is for.</summary>
        public long Count => (long)count;

        /// <summary>How many it has delivered.</summary>
        public long Done => (long)done;

        /// <summary>How far the present unit is, from 0 to 1.</summary>
        public double Progress => progress;

        /// <summary>Its recipe.</summary>
        public string Recipe => Native.Name(recipe) ?? "";

        /// <summary>The code of what blocked or failed it.</summary>
        public string? Reason => Native.Name(reason);

        /// <summary>Where it stands.</summary>
        public JobState State => state;
    }

    /// <summary>An actor, for its health bar.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct ActorInfo
    {
        private readonly Position at;
        private readonly double health;
        private readonly double maxHealth;
        private readonly double shield;

        /// <summary>Where it is.</summary>
        public Position At => at;

        /// <summary>Its health.</summary>
        public double Health => health;

        /// <summary>The most that it can have, which is 0 if it cannot be damaged.</summary>
        public double MaxHealth => maxHealth;

        /// <summary>All of its shields.</summary>
        public double Shield => shield;
    }

    /// <summary>How far time came.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Advanced
    {
        private readonly ulong ticks;
        private readonly ulong left;
        private readonly ulong work;
        private readonly ulong droppedEvents;

        /// <summary>The ticks that passed.</summary>
        public long Ticks => (long)ticks;

        /// <summary>The ticks that did not, because the budget or time itself ran out.</summary>
        public long Left => (long)left;

        /// <summary>The work that was done, in the units of a budget.</summary>
        public long Work => (long)work;

        /// <summary>How many events found the queue full.</summary>
        public long DroppedEvents => (long)droppedEvents;
    }

    /// <summary>The time in an economy.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct EconomyTime
    {
        private readonly ulong tick;
        private readonly uint ticksPerSecond;

        /// <summary>The present tick.</summary>
        public long Tick => (long)tick;

        /// <summary>The content's tick rate.</summary>
        public int TicksPerSecond => (int)ticksPerSecond;
    }
}
