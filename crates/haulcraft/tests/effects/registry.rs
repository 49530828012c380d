use std::panic::{AssertUnwindSafe, catch_unwind};

use haulcraft::seams::{Condition, Decorator, Effect, EffectContext, Flow, Registry, SeamError};
use haulcraft::{Error, EventKind, Value};

use super::{Game, code, load};

type Outcome = Result<(), SeamError>;

#[derive(Clone, Copy)]
struct Code(fn(&mut EffectContext<'_>) -> Outcome);

impl Effect for Code {
    fn apply(&self, context: &mut EffectContext<'_>) -> Outcome {
        self.0(context)
    }
}

fn game(own: fn(&mut EffectContext<'_>) -> Outcome) -> Game {
    let text = r#"
        items.wand = { on_use = "own", on_pickup = "own" }
        effects.own = { kind = "own", cooldown = 1 }
        effects.ward = { kind = "shield", amount = 5 }
        actors.ada = { health = 9, containers.pack.holds = [{ item = "wand", count = 2, data.power = 7 }] }
        actors.bo.health = 9
        ground.items = "wand"
    "#;
    Game::with(text, Registry::new().effect("own", move |_| Code(own)))
}

fn meddle(context: &mut EffectContext<'_>) -> Outcome {
    let user = context.user().ok_or("no user")?;
    context.damage(user, 1.into());
    context.run("ward")?;
    Ok(context.transaction().credit(user, "gold", 3)?)
}

fn assert_untouched(game: &Game) {
    let ada = game.id("ada");
    assert_eq!((game.gold("ada"), game.health("ada"), game.holds("ada", "wand")), (0, 9.0, 2));
    assert_eq!((game.shield(ada), game.cooldown_left(ada, "own")), (Ok(0.into()), Ok(0)));
}

#[test]
fn a_custom_effect_sees_item_owner_and_slot_and_what_is_picked_up_has_no_slot() {
    let mut game = game(|context| {
        let power = context.item().ok_or("no item")?.data().get("power").and_then(Value::as_i64);
        let slot = context.slot().map(|slot| slot.index());
        Err(format!("{power:?} {slot:?} {}", context.user() == context.target()).into())
    });
    let (ada, bo) = (game.id("ada"), game.id("bo"));
    let used = game.use_item(ada, "wand", bo).unwrap_err();
    assert_eq!(used.to_string(), r#"the seam "own" failed: Some(7) Some(0) false"#);
    assert!(game.pick_up(ada, "wand").unwrap_err().to_string().ends_with("None None true"));
}

#[test]
fn a_custom_refusal_keeps_its_code_and_undoes_its_changes() {
    let mut game = game(|context| meddle(context).and(Err(Error::rejected("own", "no").into())));
    let ada = game.id("ada");
    assert_eq!(code(game.use_item(ada, "wand", None)), "rejected");
    assert_untouched(&game);
}

#[test]
fn a_panic_in_a_custom_effect_leaves_no_half_made_change() {
    let mut game = game(|context| meddle(context).map(|()| panic!("a bug in the game")));
    let ada = game.id("ada");
    assert!(catch_unwind(AssertUnwindSafe(|| game.use_item(ada, "wand", None))).is_err());
    assert_untouched(&game);
}

#[test]
fn an_effect_that_runs_itself_is_stopped() {
    assert_eq!(game(|context| Ok(context.run("own")?)).cast("own", "ada"), "limit_exceeded");
}

#[test]
fn kinds_can_be_replaced_or_removed_for_one_content_alone() {
    let text = "effects.x = { kind = 'cue', name = 'x', decorators = { kind = 'conditional', has_tag = 'a' } }";
    let trimmed = [
        Registry::new().without_effect("Cue"),
        Registry::new().without_decorator("conditional"),
        Registry::new().without_condition("has_tag"),
        Registry::empty(),
    ];
    assert!(trimmed.into_iter().all(|registry| load(text, registry).is_err()));
    assert!(load(text, Registry::new()).is_ok());
    let replaced = Registry::new().effect("heal", |_| Code(meddle));
    let text =
        "effects = { x.kind = 'heal', ward = { kind = 'shield', amount = 1 } }\nactors.ada = {}";
    let mut game = Game::with(text, replaced);
    assert_eq!((game.cast("x", "ada"), game.gold("ada")), ("ok", 3));
}

#[test]
fn custom_decorators_and_conditions_read_their_own_fields() {
    struct Rich(u64);
    impl Condition for Rich {
        fn holds(&self, context: &mut EffectContext<'_>) -> Result<bool, SeamError> {
            Ok(context.target_view().is_some_and(|actor| actor.balance("gold") >= self.0))
        }
    }
    struct Mute(String);
    impl Decorator for Mute {
        fn before(&self, _: &mut EffectContext<'_>) -> Result<Flow, SeamError> {
            Ok(Flow::Skip)
        }
        fn after(&self, context: &mut EffectContext<'_>) -> Outcome {
            context.cue(&"mute".into(), &self.0.as_str().into());
            Ok(())
        }
    }
    let registry = Registry::new()
        .condition("rich", |fields| Rich(fields.value("rich").unwrap_or(0)))
        .decorator("mute", |fields| Mute(fields.text("sign")));
    let text = "actors = { ada.wallet.gold = 5, bo.wallet.gold = 4 }
        decorator_kinds.mute.fields.sign = 'hush'
        effects.x = { kind = 'cue', name = 'x', decorators = [{ kind = 'mute' }, { kind = 'conditional', rich = 5 }] }";
    let mut game = Game::with(text, registry);
    for actor in ["ada", "bo"] {
        game.cast("x", actor);
    }
    assert_eq!(game.cues(), ["mute:hush"]);
}

#[test]
fn a_declared_kind_without_code_emits_its_fields_in_any_shape_of_declaration() {
    let shapes = [
        ("fields = ['who', 'count']", r#"{"who":"wolf"}"#),
        ("fields = 'who'", r#"{"who":"wolf"}"#),
        ("fields = { who = 'string', count = 2 }", r#"{"count":2,"who":"wolf"}"#),
        ("who = 'rat', count = 'number'", r#"{"who":"wolf"}"#),
    ];
    for (shape, expected) in shapes {
        let mut game = Game::new(&format!(
            "effect_kinds.summon = {{ {shape} }}\ndecorator_kinds.shake = {{}}
            effects.x = {{ kind = 'Summon', who = 'wolf', decorators = {{ kind = 'shake', when = 'before' }} }}"
        ));
        game.apply("x", None, None).unwrap();
        let told = game.events().into_iter().filter_map(|event| match event {
            EventKind::HostEffect { kind, fields, .. } => {
                Some(format!("{kind} {}", Value::Map((*fields).clone())))
            }
            _ => None,
        });
        assert_eq!(told.collect::<Vec<_>>(), ["shake {}".into(), format!("summon {expected}")]);
    }
}

const BY_NIGHT: &str = "actors.ada = {}
    condition_kinds.night = { night = 'bool', after = 20 }
    effects.x = { kind = 'cue', name = 'x', decorators = { kind = 'conditional', night = true } }
    effects.y = { kind = 'cue', name = 'y', decorators = { kind = 'conditional', chance = 1 } }";

#[test]
fn a_declared_condition_without_code_holds_and_emits_its_fields() {
    let mut game = Game::new(BY_NIGHT);
    game.cast("x", "ada");
    game.cast("y", "ada");
    let told = game.events().into_iter().filter_map(|event| match event {
        EventKind::HostEffect { kind, fields, .. } => {
            Some(format!("{kind} {}", Value::Map((*fields).clone())))
        }
        EventKind::Cue { name, .. } => Some(name.to_string()),
        _ => None,
    });
    assert_eq!(told.collect::<Vec<_>>(), [r#"night {"after":20,"night":true}"#, "x", "y"]);
}

#[test]
fn a_declared_condition_gives_its_code_the_defaults_and_checks_its_types() {
    struct Late(u32);
    impl Condition for Late {
        fn holds(&self, _: &mut EffectContext<'_>) -> Result<bool, SeamError> {
            Ok(self.0 != 20)
        }
    }
    let registry = Registry::new().condition("night", |f| Late(f.value("after").unwrap_or(0)));
    let mut game = Game::with(BY_NIGHT, registry);
    game.cast("x", "ada");
    game.cast("y", "ada");
    assert_eq!(game.cues(), ["cue:y"]);

    let wrong = haulcraft::Content::from_toml(&BY_NIGHT.replace("night = true", "night = 3"));
    assert!(wrong.unwrap_err().to_string().contains("`night` must be true or false"));
}
