//! Effect kinds that are shown a struct, and the typed actions of effects, decorators and conditions.

use std::ffi::{c_char, c_void};
use std::sync::Arc;

use haulcraft::seams::EffectContext;
use haulcraft::{ActorId, ContainerId, Fixed, Stack};
use haulcraft_bridge::{Code, Subject};

use crate::argument::{Out, invalid, null, object, string};
use crate::call::{UserData, answering, hc_call, lending};
use crate::status::{Result, hc_status};
use crate::text::{c_string, item_name, name};

/// One application of an effect.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct hc_effect {
    /// The actor that applies it, or 0.
    pub user: u64,
    /// The actor that it acts on, or 0.
    pub target: u64,
    /// The target's health.
    pub health: f64,
    /// The most that the target can have, which is 0 if it cannot be damaged.
    pub max_health: f64,
    /// The effect's name.
    pub name: *const c_char,
    /// The item that is being spent, or NULL.
    pub item: *const c_char,
    /// The effect's fields, as a JSON object. It lasts only until the callback returns.
    pub fields: *const c_char,
}

/// The code of an effect kind. It acts through `call`. If the rules refuse one of its actions, the
/// whole application is refused with that code, and undone.
pub type hc_effect_fn = Option<
    unsafe extern "C" fn(user_data: *mut c_void, call: *mut hc_call, effect: *const hc_effect),
>;

pub(crate) fn code(callback: hc_effect_fn, user_data: UserData) -> Result<Code> {
    let callback = callback.ok_or_else(|| null("callback"))?;
    Ok(Arc::new(move |call| {
        let Subject::Effect(context, fields) = &mut call.subject else { return };
        let (item, target) = (context.item().map(Stack::item), context.target_view());
        let fields = c_string(&fields.to_string());
        let effect = hc_effect {
            user: context.user().map_or(0, ActorId::to_bits),
            target: context.target().map_or(0, ActorId::to_bits),
            health: target.and_then(|target| target.health()).map_or(0.0, Fixed::to_f64),
            max_health: target.and_then(|target| target.max_health()).map_or(0.0, Fixed::to_f64),
            name: name(context.effect()),
            item: item_name(context.transaction().content(), item),
            fields: fields.as_ptr(),
        };
        // SAFETY: the host promised, on adding it, that it can be called with its pointer.
        lending(call, |call| unsafe { callback(user_data.pointer(), call, &raw const effect) });
    }))
}

/// The body of an effect's action. The inner result is the rules' own.
fn acting(
    call: *mut hc_call,
    action: impl FnOnce(&mut EffectContext<'_>) -> Result<haulcraft::Result<()>>,
) -> hc_status {
    answering(call, |call| {
        let done = action(call.effect()?)?;
        Ok(call.act(|_| done)?)
    })
}

fn amount_of(amount: f64) -> Result<Fixed> {
    let fixed = Fixed::from_f64(amount).filter(|_| amount >= 0.0);
    fixed.ok_or_else(|| invalid(format_args!("{amount} is no amount of health")))
}

fn main_container(
    context: &mut EffectContext<'_>,
    actor: ActorId,
) -> haulcraft::Result<ContainerId> {
    context.transaction().actor(actor)?.main()
}

/// An effect heals an actor, unless that is dead or has no health.
#[unsafe(no_mangle)]
pub extern "C" fn hc_call_heal(call: *mut hc_call, actor: u64, amount: f64) -> hc_status {
    acting(call, |context| {
        context.heal(object(actor)?, amount_of(amount)?);
        Ok(Ok(()))
    })
}

/// An effect damages an actor, its shields first.
#[unsafe(no_mangle)]
pub extern "C" fn hc_call_damage(call: *mut hc_call, actor: u64, amount: f64) -> hc_status {
    acting(call, |context| {
        context.damage(object(actor)?, amount_of(amount)?);
        Ok(Ok(()))
    })
}

/// An effect adds an amount, such as "3 ore", to an actor's main container.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_call_give(
    call: *mut hc_call,
    actor: u64,
    items: *const c_char,
) -> hc_status {
    acting(call, |context| {
        let (actor, items) = (object(actor)?, unsafe { string(items, "items") }?);
        Ok(main_container(context, actor).and_then(|to| context.transaction().add(to, items)))
    })
}

/// An effect removes an amount from an actor's main container.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_call_take(
    call: *mut hc_call,
    actor: u64,
    items: *const c_char,
) -> hc_status {
    acting(call, |context| {
        let (actor, items) = (object(actor)?, unsafe { string(items, "items") }?);
        Ok(main_container(context, actor)
            .and_then(|from| context.transaction().remove(from, items)))
    })
}

/// An effect adds to an actor's wallet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_call_credit(
    call: *mut hc_call,
    actor: u64,
    currency: *const c_char,
    amount: u64,
) -> hc_status {
    acting(call, |context| {
        let (actor, currency) = (object(actor)?, unsafe { string(currency, "currency") }?);
        Ok(context.transaction().credit(actor, currency, amount))
    })
}

/// An effect takes from an actor's wallet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_call_debit(
    call: *mut hc_call,
    actor: u64,
    currency: *const c_char,
    amount: u64,
) -> hc_status {
    acting(call, |context| {
        let (actor, currency) = (object(actor)?, unsafe { string(currency, "currency") }?);
        Ok(context.transaction().debit(actor, currency, amount))
    })
}

/// An effect runs another of the content's effects on the same target, without its cooldown.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_call_run(call: *mut hc_call, effect: *const c_char) -> hc_status {
    acting(call, |context| Ok(context.run(unsafe { string(effect, "effect") }?)))
}

/// An effect emits a cue on its target, such as the "sound" named "gulp".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_call_cue(
    call: *mut hc_call,
    kind: *const c_char,
    name: *const c_char,
) -> hc_status {
    acting(call, |context| {
        let (kind, name) = unsafe { (string(kind, "kind")?, string(name, "name")?) };
        context.cue(&kind.into(), &name.into());
        Ok(Ok(()))
    })
}

/// An effect draws a number below `bound` from a random stream that is saved with the state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_call_roll(call: *mut hc_call, bound: u64, roll: *mut u64) -> hc_status {
    acting(call, |context| {
        let out = unsafe { Out::new(roll, "roll") }?;
        if bound == 0 {
            return Err(invalid("no number is below 0"));
        }
        out.put(context.roll(bound)).map(Ok)
    })
}
