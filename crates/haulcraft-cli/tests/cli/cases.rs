//! Whole scenarios: the examples, and the cases in `../shared` where that is present.

use std::path::{Path, PathBuf};

use crate::{Folder, root};

/// These take hours of game time, and have tests of their own.
const LONG_EXAMPLES: [&str; 2] = ["chain.toml", "colony.toml"];

fn scenarios(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths = Vec::from_iter(paths.flat_map(|path| match path.extension() {
        _ if path.is_dir() => scenarios(&path),
        Some(extension) if extension == "toml" => vec![path],
        _ => Vec::new(),
    }));
    paths.sort();
    paths
}

pub fn shared(path: &str) -> Option<PathBuf> {
    let found = Some(root().join("../shared").join(path)).filter(|path| path.exists());
    if found.is_none() {
        eprintln!("skipped: ../shared/{path} is absent");
    }
    found
}

/// Each file passes, and gives one result however its waits are sliced and reloaded.
fn assert_all_pass(folder: &Folder, files: &[PathBuf], extra: &[&str]) {
    assert!(!files.is_empty());
    let mut faults = Vec::new();
    for file in files {
        let run = |way: &[&str]| {
            folder.run_with(&[&["run", file.to_str().unwrap(), "--json"], extra, way].concat())
        };
        let plain = run(&[]);
        // A whole day is cut into fewer pieces than a minute's case would be.
        let is_long = plain.status == 0 && plain.json()["seconds"].as_f64() > Some(50_000.0);
        let [coarse, reload, fine] =
            if is_long { ["35", "50", "5"] } else { ["0.35", "0.5", "0.05"] };
        let ways = [["--step", coarse], ["--reload-every", reload], ["--step", fine]];
        let results = ways.map(|way| run(&way));
        let differs =
            |ran: &crate::Ran| plain.status != 0 || ran.status != 0 || ran.json() != plain.json();
        if let Some((way, ran)) = ways.iter().zip(&results).find(|(_, ran)| differs(ran)) {
            faults.push(format!("{} {way:?} fails or differs:\n{}", file.display(), ran.err));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_shared_case_passes_however_it_is_run() {
    let Some(cases) = shared("cases") else { return };
    let mut files = scenarios(&cases);
    files.retain(|file| !file.starts_with(cases.join("minecraft")) && !is_of_an_update(file));
    assert_all_pass(&Folder::with(&[]), &files, &[]);
}

fn is_of_an_update(file: &Path) -> bool {
    file.parent().is_some_and(|folder| folder.ends_with("updates"))
}

/// In `updates`, each `.before` file is played and saved, and its `.after` file loads that save.
#[test]
fn the_shared_cases_of_saves_and_updates_pass() {
    let folders = ["cases/saves", "next/saves"].into_iter().filter_map(shared);
    let folder = Folder::with(&[]);
    for file in folders.flat_map(|folder| scenarios(&folder)) {
        let path = file.to_str().unwrap();
        if !is_of_an_update(&file) {
            assert_all_pass(&folder, std::slice::from_ref(&file), &[]);
        } else if let Some(stem) = path.strip_suffix(".before.toml") {
            for (file, flag) in [(path, "--save"), (&format!("{stem}.after.toml"), "--load")] {
                let ran = folder.run_with(&["run", file, flag, "game.save"]);
                assert_eq!(ran.status, 0, "{file}: {}", ran.err);
            }
        }
    }
}

#[test]
fn no_shared_base_jams_however_it_is_run() {
    let Some(jams) = shared("next/jams") else { return };
    assert_all_pass(&Folder::with(&[]), &scenarios(&jams), &[]);
}

#[test]
fn every_shared_colony_passes_however_it_is_run() {
    let Some(colonies) = shared("next/colony") else { return };
    assert_all_pass(&Folder::with(&[]), &scenarios(&colonies), &[]);
}

#[test]
fn the_shared_cases_of_requests_pass_however_they_are_run() {
    let Some(cases) = shared("next/requests") else { return };
    assert_all_pass(&Folder::with(&[]), &scenarios(&cases), &[]);
}

#[test]
fn the_minecraft_cases_pass_on_the_import() {
    let (Some(cases), Some(data)) = (shared("cases/minecraft"), shared("data/minecraft")) else {
        return;
    };
    let (folder, items) = (Folder::with(&[]), data.join("items.json"));
    let [data, items] = [&data, &items].map(|path| path.to_str().unwrap());
    let import =
        folder.run_with(&["import", "minecraft", data, "--items", items, "-o", "game.json"]);
    assert_eq!((import.status, folder.run("check game.json").status), (0, 0), "{import:?}");
    assert_all_pass(&folder, &scenarios(&cases), &["--content", "game.json"]);
}

#[test]
fn the_colony_runs_its_week_alike_across_reloads_and_without_a_warning() {
    let (folder, file) = (Folder::with(&[]), root().join("examples/colony.toml"));
    let run =
        |way: &[&str]| folder.run_with(&[&["run", file.to_str().unwrap(), "--json"], way].concat());
    let (plain, disturbed) = (run(&[]), run(&["--step", "7.3", "--reload-every", "41"]));
    assert_eq!((plain.status, &*plain.err), (0, ""));
    assert_eq!(plain.json(), disturbed.json());
}

#[test]
fn every_example_passes_however_it_is_run_and_without_a_warning() {
    let (folder, mut files) = (Folder::with(&[]), scenarios(&root().join("examples")));
    files.retain(|file| !LONG_EXAMPLES.iter().any(|long| file.ends_with(long)));
    assert_all_pass(&folder, &files, &[]);
    for file in files {
        let ran = folder.run_with(&["run", file.to_str().unwrap()]);
        assert_eq!((ran.status, &*ran.err), (0, ""), "{}", file.display());
    }
}
