use haulcraft::scenario::{Activity, Options, Run, Scenario, Series};

const SHOP: &str = r#"
items = { ore = {}, ingot = { stack = 5 }, gear = {} }
recipes.ingot = { station = "smelter", seconds = 4, inputs = "ore", outputs = "ingot" }
recipes.gear = { station = "press", seconds = 1, inputs = "ingot", outputs = "gear" }
robot_kinds = { hauler = { speed = 1 }, frail = { fuel = 2 } }
"#;
const SMELT: &str = r#"{ do = "keep", bench = "smelter", recipe = "ingot", count = 99 },"#;
const PRESS: &str = r#"{ do = "keep", bench = "press", recipe = "gear", count = 99 },"#;

fn start(world: &str, steps: &str, seconds: u32, options: Options) -> Run {
    let wait = format!("{{ do = \"wait\", seconds = {seconds} }}");
    let text = format!("{SHOP}{world}\nscript.steps = [{steps} {wait}]");
    Scenario::from_toml(&text).unwrap_or_else(|errors| panic!("{errors}")).start(options).unwrap()
}

fn sampled(mut run: Run) -> (Run, Series) {
    let mut series = Series::new(run.economy());
    series.finish(&mut run, |_, _| {});
    assert!(run.is_ok(), "{:?}", run.results().last());
    (run, series)
}

/// A smelter that feeds a press through one container.
fn line(ore: u32, seconds: u32, options: Options) -> Run {
    let world = format!(
        r#"containers.belt = {{}}
        benches.smelter = {{ station = "smelter", input.holds = "{ore} ore", output = "belt" }}
        benches.press = {{ station = "press", input = "belt", output = {{}} }}"#
    );
    start(&world, &[SMELT, PRESS].concat(), seconds, options)
}

fn reason(run: Run) -> String {
    sampled(run).1.bottleneck().expect("a bottleneck").to_string()
}

#[test]
fn sampling_changes_neither_the_hash_nor_the_events() {
    let (mut plain, mut watched) = (line(20, 100, Options::new()), line(20, 100, Options::new()));
    let (mut expected, mut found) = (Vec::new(), Vec::new());
    plain.finish(|economy, event| expected.push(economy.event_text(event).to_string()));
    Series::new(watched.economy())
        .finish(&mut watched, |economy, event| found.push(economy.event_text(event).to_string()));
    assert_eq!(watched.economy().hash(), plain.economy().hash());
    assert_eq!(found, expected);
}

#[test]
fn a_long_run_is_thinned_and_keeps_its_ends_and_sums() {
    let (_, series) = sampled(line(20, 1000, Options::new()));
    let seconds = series.seconds();
    assert!((120..=241).contains(&seconds.len()));
    assert_eq!((seconds[0], seconds[seconds.len() - 1]), (0.0, 1000.0));
    let (ore, gear) = (series.item("ore").unwrap(), series.item("gear").unwrap());
    assert_eq!((ore.total()[0], ore.made(), ore.used(), gear.made()), (20, 0, 20, 20));
    assert_eq!((gear.total().len(), gear.total()[0]), (seconds.len(), 0));
}

#[test]
fn shares_do_not_fall_in_step_with_a_recipe() {
    let (_, series) = sampled(line(99, 390, Options::new()));
    let press = series.benches().find(|bench| bench.name() == "press").unwrap();
    assert!((press.share(Activity::Busy) - 0.25).abs() < 0.02, "{}", press.share(Activity::Busy));
    assert_eq!(press.subject(Activity::Starved).unwrap(), &"ingot");
}

#[test]
fn advancing_by_hand_and_reloading_give_the_series_of_the_script() {
    let json = |series: &Series| serde_json::to_value(series).unwrap();
    let (run, scripted) = sampled(line(5, 30, Options::new()));
    let mut other = line(5, 30, Options::new());
    other.play(0, |_, _| {});
    let mut economy = other.economy().clone();
    let mut by_hand = Series::new(&economy);
    by_hand.advance(&mut economy, 30 * 60);
    assert_eq!(economy.hash(), run.economy().hash());
    assert_eq!(json(&by_hand), json(&scripted));
    let mut stepped = Series::new(other.economy());
    while stepped.step(&mut other, |_, _| {}).is_some() {}
    assert_eq!(json(&stepped), json(&scripted));
    assert_eq!(json(&sampled(line(5, 30, Options::new().reload_every(420))).1), json(&scripted));
}

#[test]
fn going_back_in_time_forgets_the_later_points() {
    let mut run = line(20, 100, Options::new());
    let mut series = Series::new(run.economy());
    series.play(&mut run, 20 * 60, |_, _| {});
    let mut earlier = run.clone();
    series.finish(&mut run, |_, _| {});
    series.sample(earlier.economy());
    assert_eq!(series.seconds().last(), Some(&20.0));
    series.finish(&mut earlier, |_, _| {});
    assert_eq!(series.item("gear").unwrap().made(), 20);
}

#[test]
fn a_bench_that_is_always_busy_is_named_before_the_one_it_starves() {
    let reason = reason(line(99, 100, Options::new()));
    assert!(reason.starts_with("smelter is busy making ingot 100% of the time."), "{reason}");
}

#[test]
fn a_bench_that_makes_several_items_is_not_said_to_spend_all_its_time_on_one() {
    let world = r#"recipes.cog = { seconds = 1, outputs = "gear" }
        benches.smelter = { station = "smelter", input.holds = "9 ore", output = {} }"#;
    let steps =
        format!(r#"{SMELT} {{ do = "keep", bench = "smelter", recipe = "cog", count = 9 }},"#);
    let reason = reason(start(world, &steps, 20, Options::new()));
    assert!(reason.starts_with("smelter is busy making ingot and other items 100%"), "{reason}");
}

#[test]
fn the_first_starved_bench_of_a_line_is_named() {
    assert_eq!(
        reason(line(5, 100, Options::new())),
        "smelter is starved of ore 80% of the time. The supply has run out."
    );
}

#[test]
fn a_bench_with_a_full_output_or_no_fuel_is_named() {
    let smelter = |fields: &str| {
        let bench = format!(r#"station = "smelter", input.holds = "99 ore", {fields}"#);
        reason(start(&format!("benches.smelter = {{ {bench} }}"), SMELT, 100, Options::new()))
    };
    let full = smelter("output.slots = 1");
    assert!(full.starts_with("smelter is blocked 80% of the time, with no room for its"), "{full}");
    let cold = smelter("output = {}, fuel = {}");
    assert!(cold.starts_with("smelter has no fuel 100% of the time."), "{cold}");
}

#[test]
fn robots_that_are_never_idle_or_out_of_fuel_are_named() {
    let yard = |kind: &str, seconds| {
        let world = format!(
            r#"containers.chest = {{ role = "storage" }}
            robots.ant = {{ kind = "{kind}" }}
            ground = [{{ at = [10, 0], items = "20 ingot" }}]"#
        );
        sampled(start(&world, "", seconds, Options::new())).1
    };
    let busy = yard("hauler", 50);
    assert!(busy.bottleneck().unwrap().message().contains("they are working 100% of the time"));
    assert_eq!(busy.deliveries_so_far().last(), Some(&2));
    assert_eq!(busy.item("ingot").unwrap().ground()[0], 20);
    assert_eq!(yard("frail", 50).bottleneck().unwrap().activity(), Activity::Stopped);
    assert_eq!(yard("hauler", 1000).bottleneck(), None);
}

#[test]
fn busy_robots_that_no_bench_waits_for_come_after_a_busier_bench() {
    let world = r#"containers.chest = { role = "storage" }
        benches.smelter = { station = "smelter", input.holds = "9 ore", output = {} }
        robots.ant.kind = "hauler"
        ground = { at = [9, 0], items = "gear" }"#;
    let series = sampled(start(world, SMELT, 20, Options::new())).1;
    assert_eq!(series.fleet().unwrap().share(Activity::Busy), 0.9);
    assert_eq!(series.bottleneck().unwrap().name(), "smelter");
}

#[test]
fn a_busy_bench_whose_output_is_not_needed_is_not_named() {
    let shop = |recipes: &str, ore: u32| {
        let text = format!(
            "items = {{ log = {{}}, plank = {{}}, ore = {{}}, ingot = {{}}, sword = {{}} }}
            recipes.plank = {{ station = 'saw', seconds = 1, inputs = 'log', outputs = 'plank' }}
            recipes.ingot = {{ station = 'fire', seconds = 8, inputs = 'ore', outputs = 'ingot' }}
            recipes.sword = {{ station = 'anvil', {recipes}, outputs = 'sword' }}
            containers.pile.holds = ['500 log', '{ore} ore']
            benches.sawmill = {{ station = 'saw', input = 'pile', output = 'pile' }}
            benches.furnace = {{ station = 'fire', input = 'pile', output = 'pile' }}
            benches.anvil = {{ station = 'anvil', input = 'pile', output = 'pile' }}
            script.steps = [
              {{ do = 'keep', bench = 'sawmill', recipe = 'plank', repeat = true }},
              {{ do = 'keep', bench = 'furnace', recipe = 'ingot', count = 3 }},
              {{ do = 'keep', bench = 'anvil', recipe = 'sword', repeat = true }},
              {{ do = 'wait', seconds = 400 }},
            ]"
        );
        reason(Scenario::from_toml(&text).unwrap().start(Options::new()).unwrap())
    };
    for (sword, ore, expected) in [
        ("seconds = 2, inputs = ['ingot', 'plank']", 99, "furnace is busy"),
        ("seconds = 30, inputs = ['ingot', 'plank']", 99, "anvil is busy"),
        ("seconds = 2, inputs = 'ingot'", 5, "furnace is starved of ore"),
    ] {
        let reason = shop(sword, ore);
        assert!(reason.starts_with(expected), "{reason}");
    }
}
