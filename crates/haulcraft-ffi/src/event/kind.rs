//! The kinds of event, whose numbers never change.

/// What happened, and which fields of an hc_event tell of it.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum hc_event_kind {
    /// A kind that only its JSON tells of.
    #[default]
    HC_EVENT_OTHER = 0,
    /// `count` events were lost: read again what you mirror.
    HC_EVENT_OVERFLOW = 1,
    /// The whole state was replaced: read again what you mirror.
    HC_EVENT_LOADED = 2,
    /// The object now exists.
    HC_EVENT_CREATED = 3,
    /// Its settings changed.
    HC_EVENT_CONFIGURED = 4,
    /// It is gone, and `count` was its user number.
    HC_EVENT_DESTROYED = 5,
    /// One of its vars changed.
    HC_EVENT_VAR_CHANGED = 6,
    /// A container's slot `index` holds `count` of `item`.
    HC_EVENT_SLOT_CHANGED = 7,
    /// A container has `count` slots.
    HC_EVENT_RESIZED = 8,
    /// An `item` went into the equipment slot `name`.
    HC_EVENT_EQUIPPED = 9,
    /// An `item` left the equipment slot `name`.
    HC_EVENT_UNEQUIPPED = 10,
    /// `count` of `item` perished.
    HC_EVENT_SPOILED = 11,
    /// The ground stack `at` a place is `count` of `item`, or gone.
    HC_EVENT_GROUND_CHANGED = 12,
    /// `count` of `item` entered the economy.
    HC_EVENT_ENTERED = 13,
    /// `count` of `item` left the economy.
    HC_EVENT_LEFT = 14,
    /// It is now `at` a place.
    HC_EVENT_MOVED = 15,
    /// An actor's health is `value`.
    HC_EVENT_HEALTH_CHANGED = 16,
    /// An actor has `count` of the currency `name`.
    HC_EVENT_WALLET_CHANGED = 17,
    /// A job is for `count` of the recipe `name`, by the actor `other`.
    HC_EVENT_JOB_ACCEPTED = 18,
    /// A job's hc_job_state is `index`, with the code `name` if it is blocked or failed.
    HC_EVENT_JOB_CHANGED = 19,
    /// A job made `count` of `item`, into the container `other` or onto the ground.
    HC_EVENT_CRAFTED = 20,
    /// A job has delivered `count` units.
    HC_EVENT_JOB_PROGRESSED = 21,
    /// A job was moved among those that wait.
    HC_EVENT_JOB_REORDERED = 22,
    /// A job wore out `count` of `item`.
    HC_EVENT_TOOL_BROKE = 23,
    /// A bench lit an `item`, which lasts `until` a tick if it works without a break.
    HC_EVENT_FUEL_LIT = 24,
    /// A bench's order for the recipe `name` changed.
    HC_EVENT_ORDER_CHANGED = 25,
    /// Routes changed.
    HC_EVENT_ROUTES_CHANGED = 26,
    /// The recipe `name` is known if `index` is 1, and else no longer is.
    HC_EVENT_LEARNED = 27,
    /// An actor's cooldown of the effect, group or recipe `name` runs `until` a tick, or is over.
    HC_EVENT_COOLDOWN_CHANGED = 28,
    /// Play or show `name`, whose `name_kind` is such as "sound" or "vfx".
    HC_EVENT_CUE = 29,
    /// The effect `name` was applied by the actor `other`.
    HC_EVENT_EFFECT_APPLIED = 30,
    /// The effect `name` ran a declared kind, `name_kind`, that has no code.
    HC_EVENT_HOST_EFFECT = 31,
    /// An actor used one `item`.
    HC_EVENT_ITEM_USED = 32,
    /// The effect `name` lasts on an actor `until` a tick.
    HC_EVENT_TIMED_STARTED = 33,
    /// The effect `name` ended on an actor.
    HC_EVENT_TIMED_ENDED = 34,
    /// An actor's shield is `value`.
    HC_EVENT_SHIELD_CHANGED = 35,
    /// An actor picked up `count` of `item` that lay `at` a place.
    HC_EVENT_PICKED_UP = 36,
    /// The actor `other` took a pickup, which is away `until` a tick, or for good.
    HC_EVENT_PICKUP_TAKEN = 37,
    /// A pickup is back.
    HC_EVENT_PICKUP_RESPAWNED = 38,
    /// The actor `other` was refused a pickup, with the code `name`.
    HC_EVENT_PICKUP_REFUSED = 39,
    /// The actor `other` must hold a pickup `until` a tick.
    HC_EVENT_HOLD_STARTED = 40,
    /// The actor `other` let go early.
    HC_EVENT_HOLD_CANCELLED = 41,
    /// With `count` 1, the cell `at` a place is a wall if `index` is 1. With 0, all of its map changed.
    HC_EVENT_MAP_CHANGED = 42,
    /// A robot's hc_robot_status is `index`.
    HC_EVENT_STATUS_CHANGED = 43,
    /// A robot is in fuel section `index`, with the speed `value` and the look `name`.
    HC_EVENT_SECTION_CHANGED = 44,
    /// A robot's light is on if `index` is 1.
    HC_EVENT_LIGHT_CHANGED = 45,
    /// A robot wears `item`, or no hat.
    HC_EVENT_HAT_CHANGED = 46,
    /// A robot's work circle is `at` a place, with the radius `value`.
    HC_EVENT_HOME_CHANGED = 47,
    /// A robot has `value` seconds of fuel.
    HC_EVENT_FUEL_CHANGED = 48,
    /// A robot's wetness is `value`.
    HC_EVENT_WETNESS_CHANGED = 49,
    /// A robot took `count` of `item` from `other`.
    HC_EVENT_FETCHED = 50,
    /// A robot stored `count` of `item` in the container `other`.
    HC_EVENT_STORED = 51,
    /// A robot's navigator failed.
    HC_EVENT_ROBOT_BLOCKED = 52,
    /// A robot walks towards `at`.
    HC_EVENT_WALK_STARTED = 53,
    /// A robot was stopped short, or put down, `at` a place.
    HC_EVENT_STOPPED = 54,
    /// A job now has only `count` units in all.
    HC_EVENT_JOB_SHORTENED = 55,
}
