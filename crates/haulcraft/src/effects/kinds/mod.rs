//! The built-in kinds, and those that content only declares.

mod conditional;
mod cores;
mod cues;
mod declared;
mod lasting;

pub(super) use self::conditional::share_a_tag;
pub(super) use self::declared::Declared;
use super::Registry;

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}

impl Registry {
    /// The built-in kinds.
    pub fn new() -> Self {
        Self::empty()
            .effect("heal", cores::Heal::read)
            .effect("damage", cores::Damage::read)
            .effect("give", cores::Give::read)
            .effect("currency", cores::Currency::read)
            .effect("teleport", cores::Teleport::read)
            .effect("composite", cores::Composite::read)
            .effect("cue", |fields| cues::Cue::read("cue", fields))
            .effect("shield", lasting::Start::shield)
            .effect("regen", lasting::Start::regen)
            .effect("buff", lasting::Start::buff)
            .effect("dispel", lasting::Dispel::read)
            .decorator("sound", |fields| cues::decorator("sound", fields))
            .decorator("vfx", |fields| cues::decorator("vfx", fields))
            .decorator("debug_log", |fields| cues::decorator("debug_log", fields))
            .decorator("persistent_vfx", cues::persistent)
            .decorator("conditional", conditional::Conditional::read)
            .condition("health_below", conditional::HealthBelow::read)
            .condition("has_tag", conditional::HasTag::read)
            .condition("chance", conditional::Chance::read)
    }
}
