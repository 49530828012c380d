//! To name a busy bench is to claim that at twice its speed more would be made.

use serde_json::Value;

use crate::Folder;

/// The one run of `file` with a bench at this speed.
fn run_at(folder: &Folder, file: &str, bench: &str, speed: f64) -> Value {
    let vary = format!("benches.{bench}.speed={speed}");
    folder.run_with(&["run", file, "--json", "--vary", &vary]).json()["runs"][0].take()
}

/// Doubles the speed of the bench that is named. Gives how many of the `products` were made before
/// and after, and the message. `any` is some bench of the world.
pub fn test_the_claim(
    folder: &Folder,
    file: &str,
    any: &str,
    speed_of: impl Fn(&str) -> f64,
    products: &[String],
) -> (u64, u64, String) {
    let made = |run: &Value| products.iter().filter_map(|it| run["made"][it].as_u64()).sum();
    let before = run_at(folder, file, any, speed_of(any));
    let named = before["bottleneck"]["name"].as_str().unwrap_or(any);
    let after = run_at(folder, file, named, 2.0 * speed_of(named));
    (made(&before), made(&after), before["bottleneck"]["message"].as_str().unwrap_or("none").into())
}

/// A tree of recipes on a few shared benches, which ends in `part0`.
fn random_chain(seed: u64, ore: u32, wanted: &str) -> String {
    let mut state = seed;
    let mut below = |bound: u64| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) % bound
    };
    let (parts, benches) = (3 + below(4), 2 + below(3));
    let mut text = format!("items.ore.stack = 1000000\ncontainers.pile.holds = '{ore} ore'\n");
    let mut inputs = vec![String::from("'ore'"); parts as usize];
    for part in 1..parts {
        inputs[part.saturating_sub(1 + below(2)) as usize] +=
            &format!(", '{} part{part}'", 1 + below(2));
    }
    let mut steps = String::new();
    for (part, inputs) in inputs.iter().enumerate() {
        let (seconds, bench) = (1 + below(9), below(benches));
        text += &format!("items.part{part}.stack = 1000\n");
        text += &format!(
            "recipes.part{part} = {{ seconds = {seconds}, inputs = [{inputs}], outputs = 'part{part}' }}\n"
        );
        let terms = if part == 0 { wanted } else { "count = 6" };
        steps += &format!("{{ do = 'keep', bench = 'b{bench}', recipe = 'part{part}', {terms} }},");
    }
    text.extend(
        (0..benches).map(|it| format!("benches.b{it} = {{ input = 'pile', output = 'pile' }}\n")),
    );
    text + &format!("script.steps = [{steps} {{ do = 'wait', seconds = 3000 }}]")
}

fn on_chain(seed: u64, ore: u32, wanted: &str) -> (u64, u64, String) {
    let folder = Folder::with(&[("c.toml", &random_chain(seed, ore, wanted))]);
    test_the_claim(&folder, "c.toml", "b0", |_| 1.0, &["part0".into()])
}

#[test]
fn doubling_the_named_bench_of_a_random_chain_raises_its_output() {
    let mut plain = 0;
    for seed in 0..20 {
        let (before, after, message) = on_chain(seed, 100_000, "repeat = true");
        assert!(message.contains("is busy"), "seed {seed}: {message}");
        if !message.contains("is as busy") {
            assert!(after > before, "seed {seed}: {before} and then {after}: {message}");
            plain += 1;
        }
    }
    assert!(plain >= 14, "{plain}");
}

#[test]
fn where_no_quicker_bench_would_help_that_is_said() {
    for seed in 0..4 {
        let (before, after, message) = on_chain(seed, 100_000, "count = 3");
        assert_eq!((before, after, &*message), (3, 3, "none"), "seed {seed}");
        let (_, _, message) = on_chain(seed, 100, "repeat = true");
        assert!(message.contains("run out"), "seed {seed}: {message}");
    }
}
