#nullable enable

namespace Haulcraft
{
    // Effects and pickups.
    public partial class Command
    {
        /// <summary>Spends one item and applies its effect, to the target or else the user.</summary>
        public static Command Use(Ref<ActorId> actor, string item, Ref<ActorId> target = default) =>
            Of("use", ("actor", actor.Value), ("item", item), ("target", target.Value));

        /// <summary>Spends one item of a slot and applies its effect, to the target or else the user.</summary>
        public static Command Use(Ref<ActorId> actor, StackRef stack, Ref<ActorId> target = default) =>
            Of("use", ("actor", actor.Value), ("stack", stack.Value), ("target", target.Value));

        /// <summary>Applies an effect.</summary>
        public static Command Apply(string effect, Ref<ActorId> target, Ref<ActorId> user = default) =>
            Of("apply", ("effect", effect), ("target", target.Value), ("user", user.Value));

        /// <summary>Damages an actor, its shields first.</summary>
        public static Command Damage(Ref<ActorId> actor, double amount) =>
            Of("damage", ("actor", actor.Value), ("amount", amount));

        /// <summary>Ends an actor's timed effects, or only those of one effect, and gives how many.</summary>
        public static Command<long> Dispel(Ref<ActorId> actor, string? effect = null) =>
            Of("dispel", ("actor", actor.Value), ("effect", effect)).Giving(json => json.AsLong());

        /// <summary>Starts the cooldown of one effect, group or recipe. 0 seconds clears it.</summary>
        public static Command SetCooldown(
            Ref<ActorId> actor, double seconds, string? effect = null, string? group = null, string? recipe = null) =>
            Of("set_cooldown", ("actor", actor.Value), ("seconds", seconds), ("effect", effect), ("group", group),
                ("recipe", recipe));

        /// <summary>Ends every cooldown, or only an actor's.</summary>
        public static Command ClearCooldowns(Ref<ActorId> actor = default) =>
            Of("clear_cooldowns", ("actor", actor.Value));

        /// <summary>Picks up what fits of a ground stack, and gives how many.</summary>
        public static Command<long> PickUp(Ref<ActorId> actor, GroundId stack) =>
            Of("pick_up", ("actor", actor.Value), ("stack", stack)).Giving(json => json.AsLong());

        /// <summary>Picks up what fits of the nearest ground stack of an item, and gives how many.</summary>
        public static Command<long> PickUp(Ref<ActorId> actor, string item) =>
            Of("pick_up", ("actor", actor.Value), ("item", item)).Giving(json => json.AsLong());

        /// <summary>Takes a placed pickup, or begins to hold it.</summary>
        public static Command PickUp(Ref<ActorId> actor, PickupId pickup) =>
            Of("pick_up", ("actor", actor.Value), ("pickup", pickup));

        /// <summary>Takes or holds a pickup that the game's own physics says the actor touches.</summary>
        public static Command TouchPickup(Ref<ActorId> actor, Ref<PickupId> pickup) =>
            Of("touch_pickup", ("actor", actor.Value), ("pickup", pickup.Value));

        /// <summary>Lets go of a pickup, or else of all, and gives whether the actor was holding one.</summary>
        public static Command<bool> Release(Ref<ActorId> actor, Ref<PickupId> pickup = default) =>
            Of("release", ("actor", actor.Value), ("pickup", pickup.Value)).Giving(json => json.AsBool());
    }
}
