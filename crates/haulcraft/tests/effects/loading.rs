use haulcraft::seams::Registry;

use super::load;

/// Each diagnostic as `line: message help`.
fn report(text: &str) -> Vec<String> {
    let report = load(text, Registry::new()).err().unwrap_or_else(|| panic!("{text} loads"));
    let line = |d: &haulcraft::files::Diagnostic| {
        format!("{}: {} {}", d.line(), d.message(), d.help().unwrap_or_default())
    };
    report.iter().map(line).collect()
}

#[test]
fn each_mistake_is_one_error_on_its_line() {
    let effect = |body: &str| format!("[effects.x]\n{body}");
    let decorator =
        |body: &str| effect(&format!("kind = 'cue'\nname = 'x'\n[[effects.x.decorators]]\n{body}"));
    let mistakes = [
        (effect("kind = 'hael'\namount = 1"), r#"2: *"hael"*did you mean "heal""#),
        (effect("kind = 'heal'\namuont = 1"), r#"3: *"amuont"*did you mean "amount""#),
        (effect("kind = 'heal'\namount = 1\ncooldwn = 1"), r#"4: *did you mean "cooldown""#),
        (effect("kind = 'heal'"), "1: heal needs `amount`"),
        (effect("kind = 'heal'\namount = -1"), "3: *from 0"),
        (effect("kind = 'heal'\namount = 'ten'"), "3: *expected a number"),
        (effect("kind = 'heal'\namount = nan"), "3: "),
        (effect("kind = 'heal'\namount = 1\ncooldown = -1"), "4: *from 0"),
        (effect("kind = 'regen'\namount = 1\nseconds = 1\nevery = 0"), "5: *above 0"),
        (effect("kind = 'shield'\namount = 1\nstacking = 'stak'"), "4: *refresh, extend, stack"),
        (effect("kind = 'give'\nitems = ['2 ore']"), r#"3: *no item "ore""#),
        (effect("kind = 'give'\nloot = 'gems'"), "3: *no loot table"),
        (effect("kind = 'teleport'\nto = [1]"), "3: *[x, y]"),
        (effect("kind = 'currency'\nwallet.gold = 1.5"), "3: *`wallet`"),
        (effect("kind = 'composite'\neffects = 'y'"), r#"3: *no effect "y""#),
        (effect("kind = 'composite'\neffects = 'x'"), "1: *x -> x"),
        (decorator("kind = 'snd'"), r#"5: *did you mean "sound""#),
        (decorator("kind = 'sound'\nname = 'a'\nwhen = 'during'"), "7: *after, before"),
        (decorator("kind = 'conditional'\nhealth_below = 50"), "6: *from 0 to 1"),
        (decorator("kind = 'conditional'\nchance = 0.5\notherwise = 'refuse'"), "6: *for ever"),
        (decorator("kind = 'conditional'\nhealth_blow = 1"), r#"6: *"health_below""#),
        (effect("kind = 'k'\nfar = 'x'\n[effect_kinds.k]\nfar = 'number'"), "3: *must be a number"),
        (effect("kind = 'k'\nfra = 1\n[effect_kinds.k]\nfields = ['far']"), r#"3: *"far""#),
        ("effect_kinds.k.fields = 3".into(), "1: *list of names"),
        (
            "[loot]\na.entries.loot = 'b'\nb.always.loot = 'a'\nc.entries.loot = 'a'".into(),
            "2: *a -> b -> a",
        ),
        ("loot.a.rolls = [3, 1]".into(), "1: *least is above"),
        ("loot.a.rolls = 1.5".into(), "1: *whole number"),
        ("loot.a.rolls = 4000000000".into(), "1: *100000 steps"),
        ("loot.a.entries.weight = 0".into(), "1: *above 0"),
        ("loot.a.entries.wieght = 1".into(), r#"1: *"weight""#),
        ("pickups.a.loot = 'b'".into(), "1: *no loot table"),
    ];
    for (text, pattern) in mistakes {
        let lines = report(&text);
        let fits = lines.len() == 1 && pattern.split('*').all(|part| lines[0].contains(part));
        assert!(fits, "{text}\n{lines:#?}");
    }
}

#[test]
fn composites_that_nest_too_deeply_or_multiply_too_much_are_refused_once() {
    let tower = |levels: u32, copies: usize| {
        let level = |n: u32| {
            let parts = vec![format!("e{}", n - 1); copies];
            format!("effects.e{n} = {{ kind = 'composite', effects = {parts:?} }}\n")
        };
        format!(
            "effects.e0 = {{ kind = 'cue', name = 'x' }}\n{}",
            (1..levels).map(level).collect::<String>()
        )
    };
    assert_eq!(report(&tower(3000, 1)), ["65: it nests more than 64 deep "]);
    assert_eq!(report(&tower(60, 2)), ["17: it can take more than 100000 steps "]);
    let mut deepest = super::Game::new(&tower(64, 1));
    deepest.apply("e63", None, None).unwrap();
    assert_eq!(deepest.cues(), ["cue:x"]);
}
