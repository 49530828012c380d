//! The manual's snippets that are not Rust do what their pages say.

use haulcraft::files::{Loader, MemoryFiles};
use haulcraft::scenario::{Options, Scenario};
use haulcraft::{Actor, Container, Content, Craft, Economy};
use haulcraft_manual::{all_blocks, blocks, pages, read, root};
use serde_json::Value;

/// Where the blocks that are not `rust`, `toml` or `sh` are checked.
const CHECKED: &[(&str, &str, &str)] = &[
    ("architecture", "mermaid", "crates/haulcraft-manual/tests/manual.rs"),
    ("c", "c text", ".ci/bindings"),
    ("cli", "text", "crates/haulcraft-cli/tests/cli/manual.rs"),
    ("csharp", "csharp text xml", ".ci/bindings"),
    ("files", "csv toml,patch toml,include", "crates/haulcraft-manual/tests/snippets.rs"),
    ("import", "text", "crates/haulcraft-cli/tests/cli/manual.rs"),
    ("javascript", "ts", "bindings/js/test/package.test.js"),
    ("javascript", "js", ".ci/vite"),
    ("lua", "lua text", ".ci/bindings"),
    ("planning", "text", "crates/haulcraft-manual/tests/snippets.rs"),
    ("routing", "text", "crates/haulcraft-manual/tests/snippets.rs"),
    ("tutorial", "text", "crates/haulcraft-manual/tests/tutorial.rs"),
];

fn only_block(page: &str, language: &str) -> String {
    let [block] = blocks(&read(page), language).try_into().expect("the page has one such block");
    block
}

#[test]
fn no_block_is_left_unchecked() {
    let mut unchecked = Vec::new();
    for page in pages() {
        for (language, _) in all_blocks(&read(&page)) {
            let is_listed = CHECKED.iter().any(|(name, languages, test)| {
                page == format!("docs/{name}.md")
                    && languages.split(' ').any(|listed| listed == language)
                    && root().join(test).exists()
            });
            if !is_listed && !["rust", "toml", "sh"].contains(&&*language) {
                unchecked.push(format!("{page}: {language}"));
            }
        }
    }
    assert_eq!(unchecked, [""; 0]);
}

#[test]
fn every_toml_block_loads_and_its_script_passes() {
    let mut count = 0;
    for page in pages() {
        let mut text = String::new();
        for block in blocks(&read(&page), "toml") {
            // The tutorial's file grows, and has to load after each step.
            text = if page == "docs/tutorial.md" { text + &block } else { block };
            let scenario =
                Scenario::from_toml(&text).unwrap_or_else(|error| panic!("{page}: {error}"));
            let mut run =
                scenario.start(Options::new()).unwrap_or_else(|error| panic!("{page}: {error}"));
            run.finish(|_, _| {});
            assert!(run.is_ok(), "{page}: {:?}", run.results().last());
            count += 1;
        }
    }
    assert!(count > 5);
}

/// What is wrong with the package, target or feature that a `cargo` command names.
fn fault(workspace: &Value, command: &str) -> Option<String> {
    let words = Vec::from_iter(command.split_whitespace().take_while(|word| *word != "--"));
    let option = |name: &str| words.windows(2).find(|pair| pair[0] == name).map(|pair| pair[1]);
    let list = |value: &Value| value.as_array().unwrap().clone();
    let packages = Vec::from_iter(list(&workspace["packages"]).into_iter().filter(|package| {
        let is_default = list(&workspace["workspace_default_members"]).contains(&package["id"]);
        option("-p").map_or(is_default, |name| package["name"] == name)
    }));
    let targets = |kind: &str| {
        let all = packages.iter().flat_map(|package| list(&package["targets"]));
        Vec::from_iter(all.filter(|target| target["kind"][0] == kind))
    };
    let Some(first) = packages.first() else { return Some("no such package".into()) };
    if option("--features").is_some_and(|name| first["features"].get(name).is_none()) {
        return Some("no such feature".into());
    }
    for kind in ["example", "test", "bin"] {
        if let Some(name) = option(&format!("--{kind}")) {
            let exists = targets(kind).iter().any(|target| target["name"] == name);
            return (!exists).then(|| format!("no such {kind}"));
        }
    }
    let defaults = packages.iter().filter(|package| package["default_run"].is_string()).count();
    (words[0] == "run" && defaults != 1 && targets("bin").len() != 1)
        .then(|| "not one binary to run".into())
}

#[test]
fn every_cargo_command_names_what_exists() {
    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--format-version=1"]).current_dir(root());
    let workspace: Value = serde_json::from_slice(&cargo.output().unwrap().stdout).unwrap();
    assert!(fault(&workspace, "run -p haulcraft --example nothing").is_some());
    for page in pages() {
        for rest in read(&page).split("cargo ").skip(1) {
            let command = rest.split(['`', '\n', '#']).next().unwrap();
            if ["run", "test", "build"].contains(&command.split(' ').next().unwrap()) {
                assert_eq!(fault(&workspace, command), None, "{page}: cargo {command}");
            }
        }
    }
}

#[test]
fn every_path_into_the_repository_exists() {
    let folders = [".ci/", "api/", "benches/", "bindings/", "crates/", "examples/", "fuzz/"];
    for page in pages() {
        for word in read(&page).split(|c: char| c.is_whitespace() || "`\"()[],;:".contains(c)) {
            if folders.iter().any(|folder| word.starts_with(folder)) && !word.contains('*') {
                assert!(root().join(word.trim_end_matches('.')).exists(), "{page} names {word}");
            }
        }
    }
}

#[test]
fn the_patch_does_what_its_comments_say() {
    let base = r#"
        items = { ore = { stack = 10, weight = 2, props.tier = 1 }, ingot = {} }
        recipes.ingot = { station = "forge", inputs = "ore", outputs = "ingot" }
        routes = [{ station = "forge", container = "rack" }]
        containers.crate = {}
        actors.player.containers = { backpack = { slots = 4 }, rack = { slots = 4 } }
    "#;
    let files = MemoryFiles::new().with("base.toml", base).with(
        "patch.toml",
        format!("include = 'base.toml'\n{}", only_block("docs/files.md", "toml,patch")),
    );
    let game = Loader::new(files).load("patch.toml").unwrap();
    let (content, mut economy) = (game.content(), Economy::new(game.content().clone()));
    economy.populate(game.world()).unwrap();

    let ore = content.item("ore").unwrap();
    assert_eq!((ore.max_stack(), ore.weight(), ore.props().len()), (50, 0.into(), 2));
    assert_eq!((content.recipes().len(), content.ticks_per_second()), (0, 20));
    assert_eq!(economy.actors().next().unwrap().containers().len(), 1);
    assert_eq!(
        economy.routes(None).collect::<Vec<_>>(),
        [haulcraft::Route::new().station("forge").container("crate")]
    );
}

#[test]
fn the_spreadsheets_load_as_they_read() {
    let [items, recipes] = blocks(&read("docs/files.md"), "csv").try_into().unwrap();
    let rest = "include = ['items.csv', 'recipes.csv']
        items = { 'iron ingot' = {}, 'iron ore' = {}, coal = {} }";
    let files = MemoryFiles::new().with("items.csv", items).with("recipes.csv", recipes);
    let game = Loader::new(files).load_from("game.toml", rest).unwrap();

    let ingot = game.content().recipe("iron ingot").unwrap();
    let counts = Vec::from_iter(ingot.inputs().iter().map(|input| input.count()));
    assert_eq!((ingot.seconds(), counts, ingot.outputs()[0].count()), (30.into(), vec![3, 1], 2));

    let meat = game.content().item("meat").unwrap();
    assert_eq!((meat.title(), meat.weight().to_f64()), ("Raw meat", 0.5));
    assert!(meat.has_tag("food") && meat.has_tag("raw"));
    assert_eq!(meat.spoils_into(), Some(game.content().item("rot").unwrap().id()));
}

#[test]
fn the_column_map_reads_its_sheet() {
    let sheet = "Nr;Zutat;Menge;Ergebnis;Dauer (min);Bild;Autor\nr;ore;3;ingot;2;a.png;me";
    let files = MemoryFiles::new().with("rezepte.csv", sheet);
    let main = only_block("docs/files.md", "toml,include") + "\n[items]\nore = {}\ningot = {}";
    let game = Loader::new(files).load_from("game.toml", main).unwrap();
    let recipe = game.content().recipe("r").unwrap();
    assert_eq!((recipe.seconds(), recipe.inputs()[0].count()), (120.into(), 3));
    assert_eq!(Vec::from_iter(recipe.props().keys()), ["icon"]);
}

#[test]
fn the_plan_prints_as_shown() {
    let code = &blocks(&read("docs/planning.md"), "rust")[0];
    let content =
        Content::from_toml(code.split("r#\"").nth(1).unwrap().split("\"#").next().unwrap());
    let plan = content.unwrap().planner().goal("pick").have("log").plan().unwrap();
    assert_eq!(plan.to_string().trim(), only_block("docs/planning.md", "text").trim());
}

#[test]
fn a_mistyped_route_reads_as_shown() {
    let content = r#"
        items.iron_sword = {}
        recipes.iron_sword = { station = "forge", outputs = "iron_sword" }
        routes = [{ station = "forge", container = "rakc" }]
    "#;
    let mut economy = Economy::new(Content::from_toml(content).unwrap());
    let player =
        Actor::named("player").container("backpack", 4).container("rack", Container::new());
    let player = economy.spawn_actor(player).unwrap();
    let refusal = economy.craft(player, Craft::of("iron_sword").at("forge").count(2)).unwrap_err();
    assert_eq!(refusal.to_string(), only_block("docs/routing.md", "text").trim());
}
