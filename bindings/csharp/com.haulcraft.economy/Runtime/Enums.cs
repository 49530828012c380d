// Generated from haulcraft.h: do not edit.
#nullable enable

namespace Haulcraft
{
    internal static partial class Native
    {
        private const uint AbiVersion = 2;
    }

    /// <summary>What an object is. A later library may give other values.</summary>
    public enum ObjectKind
    {
        /// <summary>A container.</summary>
        Container = 1,
        /// <summary>An actor.</summary>
        Actor = 2,
        /// <summary>A bench.</summary>
        Bench = 3,
        /// <summary>A robot.</summary>
        Robot = 4,
        /// <summary>A placed pickup.</summary>
        Pickup = 5,
        /// <summary>A stack on the ground.</summary>
        Ground = 6,
        /// <summary>A crafting job.</summary>
        Job = 7,
    }

    /// <summary>Where a crafting job stands. A later library may give other values.</summary>
    public enum JobState
    {
        /// <summary>It waits for its turn.</summary>
        Queued = 0,
        /// <summary>It is under way.</summary>
        Running = 1,
        /// <summary>It was paused.</summary>
        Paused = 2,
        /// <summary>It cannot go on for now.</summary>
        Blocked = 3,
        /// <summary>It delivered every unit.</summary>
        Completed = 4,
        /// <summary>It was cancelled.</summary>
        Cancelled = 5,
        /// <summary>It ended early.</summary>
        Failed = 6,
    }

    /// <summary>What a robot is doing. A later library may give other values.</summary>
    public enum RobotStatus
    {
        /// <summary>Nothing, or walking home.</summary>
        Idle = 0,
        /// <summary>An errand.</summary>
        Working = 1,
        /// <summary>Gaining fuel at home.</summary>
        Charging = 2,
        /// <summary>Out of fuel until it is repaired.</summary>
        Broken = 3,
        /// <summary>Lifted.</summary>
        Carried = 4,
    }

    /// <summary>What happened, and which properties of an event tell of it. A later library may give other values.</summary>
    public enum EventKind
    {
        /// <summary>A kind that only its JSON tells of.</summary>
        Other = 0,
        /// <summary><c>Count</c> events were lost: read again what you mirror.</summary>
        Overflow = 1,
        /// <summary>The whole state was replaced: read again what you mirror.</summary>
        Loaded = 2,
        /// <summary>The object now exists.</summary>
        Created = 3,
        /// <summary>Its settings changed.</summary>
        Configured = 4,
        /// <summary>It is gone, and <c>Count</c> was its user number.</summary>
        Destroyed = 5,
        /// <summary>One of its vars changed.</summary>
        VarChanged = 6,
        /// <summary>A container's slot <c>Index</c> holds <c>Count</c> of <c>Item</c>.</summary>
        SlotChanged = 7,
        /// <summary>A container has <c>Count</c> slots.</summary>
        Resized = 8,
        /// <summary>An <c>Item</c> went into the equipment slot <c>Name</c>.</summary>
        Equipped = 9,
        /// <summary>An <c>Item</c> left the equipment slot <c>Name</c>.</summary>
        Unequipped = 10,
        /// <summary><c>Count</c> of <c>Item</c> perished.</summary>
        Spoiled = 11,
        /// <summary>The ground stack <c>At</c> a place is <c>Count</c> of <c>Item</c>, or gone.</summary>
        GroundChanged = 12,
        /// <summary><c>Count</c> of <c>Item</c> entered the economy.</summary>
        Entered = 13,
        /// <summary><c>Count</c> of <c>Item</c> left the economy.</summary>
        Left = 14,
        /// <summary>It is now <c>At</c> a place.</summary>
        Moved = 15,
        /// <summary>An actor's health is <c>Value</c>.</summary>
        HealthChanged = 16,
        /// <summary>An actor has <c>Count</c> of the currency <c>Name</c>.</summary>
        WalletChanged = 17,
        /// <summary>A job is for <c>Count</c> of the recipe <c>Name</c>, by the actor <c>Other</c>.</summary>
        JobAccepted = 18,
        /// <summary>A job's state is <c>JobState</c>, with the code <c>Name</c> if it is blocked or failed.</summary>
        JobChanged = 19,
        /// <summary>A job made <c>Count</c> of <c>Item</c>, into the container <c>Other</c> or onto the ground.</summary>
        Crafted = 20,
        /// <summary>A job has delivered <c>Count</c> units.</summary>
        JobProgressed = 21,
        /// <summary>A job was moved among those that wait.</summary>
        JobReordered = 22,
        /// <summary>A job wore out <c>Count</c> of <c>Item</c>.</summary>
        ToolBroke = 23,
        /// <summary>A bench lit an <c>Item</c>, which lasts <c>Until</c> a tick if it works without a break.</summary>
        FuelLit = 24,
        /// <summary>A bench's order for the recipe <c>Name</c> changed.</summary>
        OrderChanged = 25,
        /// <summary>Routes changed.</summary>
        RoutesChanged = 26,
        /// <summary>The recipe <c>Name</c> is known if <c>Index</c> is 1, and else no longer is.</summary>
        Learned = 27,
        /// <summary>An actor's cooldown of the effect, group or recipe <c>Name</c> runs <c>Until</c> a tick, or is over.</summary>
        CooldownChanged = 28,
        /// <summary>Play or show <c>Name</c>, whose <c>NameKind</c> is such as "sound" or "vfx".</summary>
        Cue = 29,
        /// <summary>The effect <c>Name</c> was applied by the actor <c>Other</c>.</summary>
        EffectApplied = 30,
        /// <summary>The effect <c>Name</c> ran a declared kind, <c>NameKind</c>, that has no code.</summary>
        HostEffect = 31,
        /// <summary>An actor used one <c>Item</c>.</summary>
        ItemUsed = 32,
        /// <summary>The effect <c>Name</c> lasts on an actor <c>Until</c> a tick.</summary>
        TimedStarted = 33,
        /// <summary>The effect <c>Name</c> ended on an actor.</summary>
        TimedEnded = 34,
        /// <summary>An actor's shield is <c>Value</c>.</summary>
        ShieldChanged = 35,
        /// <summary>An actor picked up <c>Count</c> of <c>Item</c> that lay <c>At</c> a place.</summary>
        PickedUp = 36,
        /// <summary>The actor <c>Other</c> took a pickup, which is away <c>Until</c> a tick, or for good.</summary>
        PickupTaken = 37,
        /// <summary>A pickup is back.</summary>
        PickupRespawned = 38,
        /// <summary>The actor <c>Other</c> was refused a pickup, with the code <c>Name</c>.</summary>
        PickupRefused = 39,
        /// <summary>The actor <c>Other</c> must hold a pickup <c>Until</c> a tick.</summary>
        HoldStarted = 40,
        /// <summary>The actor <c>Other</c> let go early.</summary>
        HoldCancelled = 41,
        /// <summary>With <c>Count</c> 1, the cell <c>At</c> a place is a wall if <c>Index</c> is 1. With 0, all of its map changed.</summary>
        MapChanged = 42,
        /// <summary>A robot's status is <c>RobotStatus</c>.</summary>
        StatusChanged = 43,
        /// <summary>A robot is in fuel section <c>Index</c>, with the speed <c>Value</c> and the look <c>Name</c>.</summary>
        SectionChanged = 44,
        /// <summary>A robot's light is on if <c>Index</c> is 1.</summary>
        LightChanged = 45,
        /// <summary>A robot wears <c>Item</c>, or no hat.</summary>
        HatChanged = 46,
        /// <summary>A robot's work circle is <c>At</c> a place, with the radius <c>Value</c>.</summary>
        HomeChanged = 47,
        /// <summary>A robot has <c>Value</c> seconds of fuel.</summary>
        FuelChanged = 48,
        /// <summary>A robot's wetness is <c>Value</c>.</summary>
        WetnessChanged = 49,
        /// <summary>A robot took <c>Count</c> of <c>Item</c> from <c>Other</c>.</summary>
        Fetched = 50,
        /// <summary>A robot stored <c>Count</c> of <c>Item</c> in the container <c>Other</c>.</summary>
        Stored = 51,
        /// <summary>A robot's navigator failed.</summary>
        RobotBlocked = 52,
        /// <summary>A robot walks towards <c>At</c>.</summary>
        WalkStarted = 53,
        /// <summary>A robot was stopped short, or put down, <c>At</c> a place.</summary>
        Stopped = 54,
        /// <summary>A job now has only <c>Count</c> units in all.</summary>
        JobShortened = 55,
    }
}
