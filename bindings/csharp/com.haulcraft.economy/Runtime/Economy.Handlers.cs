// Generated from haulcraft.h: do not edit.
#nullable enable

namespace Haulcraft
{
    public sealed partial class Economy
    {
        private readonly System.Action<EconomyEvent>?[] handlers = new System.Action<EconomyEvent>?[56];

        /// <summary><c>Count</c> events were lost: read again what you mirror.</summary>
        public event System.Action<EconomyEvent> Overflow
        {
            add => handlers[1] += value;
            remove => handlers[1] -= value;
        }

        /// <summary>The whole state was replaced: read again what you mirror.</summary>
        public event System.Action<EconomyEvent> Loaded
        {
            add => handlers[2] += value;
            remove => handlers[2] -= value;
        }

        /// <summary>The object now exists.</summary>
        public event System.Action<EconomyEvent> Created
        {
            add => handlers[3] += value;
            remove => handlers[3] -= value;
        }

        /// <summary>Its settings changed.</summary>
        public event System.Action<EconomyEvent> Configured
        {
            add => handlers[4] += value;
            remove => handlers[4] -= value;
        }

        /// <summary>It is gone, and <c>Count</c> was its user number.</summary>
        public event System.Action<EconomyEvent> Destroyed
        {
            add => handlers[5] += value;
            remove => handlers[5] -= value;
        }

        /// <summary>One of its vars changed.</summary>
        public event System.Action<EconomyEvent> VarChanged
        {
            add => handlers[6] += value;
            remove => handlers[6] -= value;
        }

        /// <summary>A container's slot <c>Index</c> holds <c>Count</c> of <c>Item</c>.</summary>
        public event System.Action<EconomyEvent> SlotChanged
        {
            add => handlers[7] += value;
            remove => handlers[7] -= value;
        }

        /// <summary>A container has <c>Count</c> slots.</summary>
        public event System.Action<EconomyEvent> Resized
        {
            add => handlers[8] += value;
            remove => handlers[8] -= value;
        }

        /// <summary>An <c>Item</c> went into the equipment slot <c>Name</c>.</summary>
        public event System.Action<EconomyEvent> Equipped
        {
            add => handlers[9] += value;
            remove => handlers[9] -= value;
        }

        /// <summary>An <c>Item</c> left the equipment slot <c>Name</c>.</summary>
        public event System.Action<EconomyEvent> Unequipped
        {
            add => handlers[10] += value;
            remove => handlers[10] -= value;
        }

        /// <summary><c>Count</c> of <c>Item</c> perished.</summary>
        public event System.Action<EconomyEvent> Spoiled
        {
            add => handlers[11] += value;
            remove => handlers[11] -= value;
        }

        /// <summary>The ground stack <c>At</c> a place is <c>Count</c> of <c>Item</c>, or gone.</summary>
        public event System.Action<EconomyEvent> GroundChanged
        {
            add => handlers[12] += value;
            remove => handlers[12] -= value;
        }

        /// <summary><c>Count</c> of <c>Item</c> entered the economy.</summary>
        public event System.Action<EconomyEvent> Entered
        {
            add => handlers[13] += value;
            remove => handlers[13] -= value;
        }

        /// <summary><c>Count</c> of <c>Item</c> left the economy.</summary>
        public event System.Action<EconomyEvent> Left
        {
            add => handlers[14] += value;
            remove => handlers[14] -= value;
        }

        /// <summary>It is now <c>At</c> a place.</summary>
        public event System.Action<EconomyEvent> Moved
        {
            add => handlers[15] += value;
            remove => handlers[15] -= value;
        }

        /// <summary>An actor's health is <c>Value</c>.</summary>
        public event System.Action<EconomyEvent> HealthChanged
        {
            add => handlers[16] += value;
            remove => handlers[16] -= value;
        }

        /// <summary>An actor has <c>Count</c> of the currency <c>Name</c>.</summary>
        public event System.Action<EconomyEvent> WalletChanged
        {
            add => handlers[17] += value;
            remove => handlers[17] -= value;
        }

        /// <summary>A job is for <c>Count</c> of the recipe <c>Name</c>, by the actor <c>Other</c>.</summary>
        public event System.Action<EconomyEvent> JobAccepted
        {
            add => handlers[18] += value;
            remove => handlers[18] -= value;
        }

        /// <summary>A job's state is <c>JobState</c>, with the code <c>Name</c> if it is blocked or failed.</summary>
        public event System.Action<EconomyEvent> JobChanged
        {
            add => handlers[19] += value;
            remove => handlers[19] -= value;
        }

        /// <summary>A job made <c>Count</c> of <c>Item</c>, into the container <c>Other</c> or onto the ground.</summary>
        public event System.Action<EconomyEvent> Crafted
        {
            add => handlers[20] += value;
            remove => handlers[20] -= value;
        }

        /// <summary>A job has delivered <c>Count</c> units.</summary>
        public event System.Action<EconomyEvent> JobProgressed
        {
            add => handlers[21] += value;
            remove => handlers[21] -= value;
        }

        /// <summary>A job was moved among those that wait.</summary>
        public event System.Action<EconomyEvent> JobReordered
        {
            add => handlers[22] += value;
            remove => handlers[22] -= value;
        }

        /// <summary>A job wore out <c>Count</c> of <c>Item</c>.</summary>
        public event System.Action<EconomyEvent> ToolBroke
        {
            add => handlers[23] += value;
            remove => handlers[23] -= value;
        }

        /// <summary>A bench lit an <c>Item</c>, which lasts <c>Until</c> a tick if it works without a break.</summary>
        public event System.Action<EconomyEvent> FuelLit
        {
            add => handlers[24] += value;
            remove => handlers[24] -= value;
        }

        /// <summary>A bench's order for the recipe <c>Name</c> changed.</summary>
        public event System.Action<EconomyEvent> OrderChanged
        {
            add => handlers[25] += value;
            remove => handlers[25] -= value;
        }

        /// <summary>Routes changed.</summary>
        public event System.Action<EconomyEvent> RoutesChanged
        {
            add => handlers[26] += value;
            remove => handlers[26] -= value;
        }

        /// <summary>The recipe <c>Name</c> is known if <c>Index</c> is 1, and else no longer is.</summary>
        public event System.Action<EconomyEvent> Learned
        {
            add => handlers[27] += value;
            remove => handlers[27] -= value;
        }

        /// <summary>An actor's cooldown of the effect, group or recipe <c>Name</c> runs <c>Until</c> a tick, or is over.</summary>
        public event System.Action<EconomyEvent> CooldownChanged
        {
            add => handlers[28] += value;
            remove => handlers[28] -= value;
        }

        /// <summary>Play or show <c>Name</c>, whose <c>NameKind</c> is such as "sound" or "vfx".</summary>
        public event System.Action<EconomyEvent> Cue
        {
            add => handlers[29] += value;
            remove => handlers[29] -= value;
        }

        /// <summary>The effect <c>Name</c> was applied by the actor <c>Other</c>.</summary>
        public event System.Action<EconomyEvent> EffectApplied
        {
            add => handlers[30] += value;
            remove => handlers[30] -= value;
        }

        /// <summary>The effect <c>Name</c> ran a declared kind, <c>NameKind</c>, that has no code.</summary>
        public event System.Action<EconomyEvent> HostEffect
        {
            add => handlers[31] += value;
            remove => handlers[31] -= value;
        }

        /// <summary>An actor used one <c>Item</c>.</summary>
        public event System.Action<EconomyEvent> ItemUsed
        {
            add => handlers[32] += value;
            remove => handlers[32] -= value;
        }

        /// <summary>The effect <c>Name</c> lasts on an actor <c>Until</c> a tick.</summary>
        public event System.Action<EconomyEvent> TimedStarted
        {
            add => handlers[33] += value;
            remove => handlers[33] -= value;
        }

        /// <summary>The effect <c>Name</c> ended on an actor.</summary>
        public event System.Action<EconomyEvent> TimedEnded
        {
            add => handlers[34] += value;
            remove => handlers[34] -= value;
        }

        /// <summary>An actor's shield is <c>Value</c>.</summary>
        public event System.Action<EconomyEvent> ShieldChanged
        {
            add => handlers[35] += value;
            remove => handlers[35] -= value;
        }

        /// <summary>An actor picked up <c>Count</c> of <c>Item</c> that lay <c>At</c> a place.</summary>
        public event System.Action<EconomyEvent> PickedUp
        {
            add => handlers[36] += value;
            remove => handlers[36] -= value;
        }

        /// <summary>The actor <c>Other</c> took a pickup, which is away <c>Until</c> a tick, or for good.</summary>
        public event System.Action<EconomyEvent> PickupTaken
        {
            add => handlers[37] += value;
            remove => handlers[37] -= value;
        }

        /// <summary>A pickup is back.</summary>
        public event System.Action<EconomyEvent> PickupRespawned
        {
            add => handlers[38] += value;
            remove => handlers[38] -= value;
        }

        /// <summary>The actor <c>Other</c> was refused a pickup, with the code <c>Name</c>.</summary>
        public event System.Action<EconomyEvent> PickupRefused
        {
            add => handlers[39] += value;
            remove => handlers[39] -= value;
        }

        /// <summary>The actor <c>Other</c> must hold a pickup <c>Until</c> a tick.</summary>
        public event System.Action<EconomyEvent> HoldStarted
        {
            add => handlers[40] += value;
            remove => handlers[40] -= value;
        }

        /// <summary>The actor <c>Other</c> let go early.</summary>
        public event System.Action<EconomyEvent> HoldCancelled
        {
            add => handlers[41] += value;
            remove => handlers[41] -= value;
        }

        /// <summary>With <c>Count</c> 1, the cell <c>At</c> a place is a wall if <c>Index</c> is 1. With 0, all of its map changed.</summary>
        public event System.Action<EconomyEvent> MapChanged
        {
            add => handlers[42] += value;
            remove => handlers[42] -= value;
        }

        /// <summary>A robot's status is <c>RobotStatus</c>.</summary>
        public event System.Action<EconomyEvent> StatusChanged
        {
            add => handlers[43] += value;
            remove => handlers[43] -= value;
        }

        /// <summary>A robot is in fuel section <c>Index</c>, with the speed <c>Value</c> and the look <c>Name</c>.</summary>
        public event System.Action<EconomyEvent> SectionChanged
        {
            add => handlers[44] += value;
            remove => handlers[44] -= value;
        }

        /// <summary>A robot's light is on if <c>Index</c> is 1.</summary>
        public event System.Action<EconomyEvent> LightChanged
        {
            add => handlers[45] += value;
            remove => handlers[45] -= value;
        }

        /// <summary>A robot wears <c>Item</c>, or no hat.</summary>
        public event System.Action<EconomyEvent> HatChanged
        {
            add => handlers[46] += value;
            remove => handlers[46] -= value;
        }

        /// <summary>A robot's work circle is <c>At</c> a place, with the radius <c>Value</c>.</summary>
        public event System.Action<EconomyEvent> HomeChanged
        {
            add => handlers[47] += value;
            remove => handlers[47] -= value;
        }

        /// <summary>A robot has <c>Value</c> seconds of fuel.</summary>
        public event System.Action<EconomyEvent> FuelChanged
        {
            add => handlers[48] += value;
            remove => handlers[48] -= value;
        }

        /// <summary>A robot's wetness is <c>Value</c>.</summary>
        public event System.Action<EconomyEvent> WetnessChanged
        {
            add => handlers[49] += value;
            remove => handlers[49] -= value;
        }

        /// <summary>A robot took <c>Count</c> of <c>Item</c> from <c>Other</c>.</summary>
        public event System.Action<EconomyEvent> Fetched
        {
            add => handlers[50] += value;
            remove => handlers[50] -= value;
        }

        /// <summary>A robot stored <c>Count</c> of <c>Item</c> in the container <c>Other</c>.</summary>
        public event System.Action<EconomyEvent> Stored
        {
            add => handlers[51] += value;
            remove => handlers[51] -= value;
        }

        /// <summary>A robot's navigator failed.</summary>
        public event System.Action<EconomyEvent> RobotBlocked
        {
            add => handlers[52] += value;
            remove => handlers[52] -= value;
        }

        /// <summary>A robot walks towards <c>At</c>.</summary>
        public event System.Action<EconomyEvent> WalkStarted
        {
            add => handlers[53] += value;
            remove => handlers[53] -= value;
        }

        /// <summary>A robot was stopped short, or put down, <c>At</c> a place.</summary>
        public event System.Action<EconomyEvent> Stopped
        {
            add => handlers[54] += value;
            remove => handlers[54] -= value;
        }

        /// <summary>A job now has only <c>Count</c> units in all.</summary>
        public event System.Action<EconomyEvent> JobShortened
        {
            add => handlers[55] += value;
            remove => handlers[55] -= value;
        }
    }
}
