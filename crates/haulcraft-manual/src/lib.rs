//! The manual's pages, so that `cargo test` runs their Rust examples.

#![cfg(doctest)]

macro_rules! pages {
    ($($name:ident = $path:literal,)*) => {$(
        #[doc = include_str!(concat!("../../../", $path))]
        pub mod $name {}
    )*};
}

pages! {
    readme = "README.md",
    commands = "docs/commands.md",
    crafting = "docs/crafting.md",
    effects = "docs/effects.md",
    events = "docs/events.md",
    files = "docs/files.md",
    inventory = "docs/inventory.md",
    multiplayer = "docs/multiplayer.md",
    planning = "docs/planning.md",
    reports = "docs/reports.md",
    robots = "docs/robots.md",
    routing = "docs/routing.md",
    saves = "docs/saves.md",
    scenarios = "docs/scenarios.md",
}
