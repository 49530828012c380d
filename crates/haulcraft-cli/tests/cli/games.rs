//! Balancing on real games and on the shared cases, where `../shared` has them.

use crate::Folder;
use crate::bottleneck::test_the_claim;
use crate::cases::shared;

const FACTORIO: (&str, &str) = ("factoriolab", "data/factoriolab/2.0.json");
const SATISFACTORY: (&str, &str) = ("factoriolab", "data/more/factoriolab/sfy.json");
const MINECRAFT: (&str, &str) = ("minecraft", "data/minecraft");

/// A folder with the game as `g.toml`.
fn imported((format, path): (&str, &str)) -> Option<Folder> {
    let (folder, path) = (Folder::with(&[]), shared(path)?);
    assert_eq!(folder.run_with(&["import", format, path.to_str()?, "-o", "g.toml"]).status, 0);
    Some(folder)
}

#[test]
fn factorios_ratios_are_those_of_its_cheat_sheet() {
    let Some(folder) = imported(FACTORIO) else { return };
    let benches = |goal: &str, recipes: &[&str]| {
        let rates =
            folder.run(&format!("rates g.toml {goal} --bench assembling-machine-3 --json")).json();
        Vec::from_iter(recipes.iter().map(|it| rates["recipes"][it]["benches"].as_f64().unwrap()))
    };
    assert_eq!(
        benches("300 Electronic circuit", &["copper-cable", "electronic-circuit"]),
        [3.0, 2.0]
    );
    let packs = ["automation", "logistic", "military", "chemical", "production", "utility"];
    let packs = packs.map(|pack| format!("{pack}-science-pack"));
    let goal = format!("75 {}", packs.join(" 75 "));
    assert_eq!(
        benches(&goal, &packs.each_ref().map(String::as_str)),
        [5.0, 6.0, 5.0, 12.0, 7.0, 7.0]
    );
    let oil = ["advanced-oil-processing", "heavy-oil-cracking", "light-oil-cracking"];
    assert_eq!(
        benches("23400 petroleum-gas --free water --avoid coal-liquefaction", &oil),
        [20.0, 5.0, 17.0]
    );
}

/// Each goal's world makes it at its rate within 2%, and the bottleneck of a drafted world is real.
fn prove(game: (&str, &str), goals: &str) {
    let Some(folder) = imported(game) else { return };
    let read = |name: &str| std::fs::read_to_string(folder.path(name)).unwrap();
    assert_eq!(goals.split(", ").count(), 10);
    for goal in goals.split(", ") {
        let (rate, item) = goal.split_once(' ').unwrap();
        assert_eq!(folder.run(&format!("rates g.toml {goal} --world w.toml")).status, 0);
        let run = folder.run("run w.toml --json").json();
        let made = run["containers"]["line stock"][item].as_f64().unwrap();
        let share = made * 60.0 / run["seconds"].as_f64().unwrap() / rate.parse::<f64>().unwrap();
        assert!(run["ok"] == true && (share - 1.0).abs() <= 0.02, "{goal}: {share}");
    }

    folder.run("new n.toml --content g.toml");
    let draft = read("n.toml");
    // A third of the time leaves orders unmet, so that more can be made.
    let (head, tail) = draft.rsplit_once("seconds = ").unwrap();
    let (seconds, tail) = tail.split_once(' ').unwrap();
    let shorter = format!("{head}seconds = {} {tail}", seconds.parse::<u64>().unwrap() / 3);
    std::fs::write(folder.path("n.toml"), shorter).unwrap();
    let after = |text: &str, mark: &str| text.split_once(mark).unwrap().1.to_owned();
    let speed_of = |bench: &str| {
        let rest = after(&after(&draft, &format!("[benches.{bench:?}]")), "speed = ");
        rest.split(' ').next().unwrap().parse().unwrap()
    };
    let any = after(&draft, "[benches.\"").split('"').next().unwrap().to_owned();
    // The end products are those that are ordered in fives or twenties.
    let ends = draft
        .lines()
        .filter(|line| line.ends_with("count = 5 },") || line.ends_with("count = 20 },"));
    let ends = ends
        .filter_map(|line| line.split("recipe = \"").nth(1)?.split('"').next().map(String::from));
    let ends = Vec::from_iter(ends);
    let (before, more, message) = test_the_claim(&folder, "n.toml", &any, speed_of, &ends);
    assert!(message.contains("is busy") && more > before, "{before} and then {more}: {message}");
}

#[test]
fn factorios_worlds_reach_their_rates_and_name_a_real_bottleneck() {
    prove(
        FACTORIO,
        "300 electronic-circuit, 30 advanced-circuit, 5 processing-unit, 20 logistic-science-pack, \
         10 chemical-science-pack, 2000 petroleum-gas, 10 rocket-fuel, 60 plastic-bar, 10 battery, \
         3 uranium-fuel-cell",
    );
}

#[test]
fn satisfactorys_worlds_reach_their_rates_and_name_a_real_bottleneck() {
    prove(
        SATISFACTORY,
        "20 iron-plate, 5 reinforced-iron-plate, 4 rotor, 2 modular-frame, 2 motor, 20 plastic, \
         1 computer, 30 aluminum-ingot, 5 circuit-board, 1 heavy-modular-frame",
    );
}

#[test]
fn minecrafts_worlds_reach_their_rates_and_name_a_real_bottleneck() {
    prove(
        MINECRAFT,
        "10 piston, 1 anvil, 2 cake, 60 torch, 5 bookshelf, 4 hopper, 10 glass_pane, 3 comparator, \
         2 iron_pickaxe, 20 powered_rail",
    );
}

#[test]
fn the_shared_cases_give_the_results_at_their_heads() {
    let found = shared("cases/balance").or_else(|| shared("next/balance"));
    let Some(cases) = found else { return };
    let folder = Folder::with(&[]);
    for case in cases.read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(case.path(), folder.path("").join(case.file_name())).unwrap();
    }
    let preferred = "--prefer crack_heavy --prefer crack_light";
    for (line, expected) in [
        (String::from("rates chance.toml 1 ingot"), "450 sand"),
        ("plan chance.toml ingot --prefer wash".into(), "does not count on luck"),
        (format!("plan cracking.toml 3900 gas {preferred}"), "4000 crude\n  5300 water"),
        (
            format!("rates cracking.toml 23400 gas {preferred} --format csv"),
            "crack_light,510,chem,17",
        ),
        ("new a.toml --content kind_speed.toml".into(), "wrote"),
        ("run a.toml".into(), "gear  2 s"),
        ("new b.toml --content salvage.toml".into(), "wrote"),
        ("run b.toml".into(), "\nsword "),
        ("run the_press_is_the_bottleneck.toml".into(), "bottleneck: press is busy"),
    ] {
        assert!(folder.run(&line).out.contains(expected), "{line}");
    }
    let warnings = folder.run("check two_exploits.toml").err;
    assert!(warnings.find("\"sell_potion\"").unwrap() < warnings.find("\"sell_tea\"").unwrap());
}
