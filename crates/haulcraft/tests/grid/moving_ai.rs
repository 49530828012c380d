//! The Moving AI benchmark problems, when they are beside the repository.

use std::fs;
use std::path::Path;

use haulcraft::grid::GridMap;

use crate::naive;

#[test]
fn every_path_has_the_published_length() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/movingai");
    let Ok(entries) = fs::read_dir(&folder) else {
        eprintln!("skipped: {} is absent", folder.display());
        return;
    };
    let files = entries.map(|entry| entry.unwrap().path());
    let scenarios = files.filter(|file| file.extension().is_some_and(|ending| ending == "scen"));
    let problems: usize = scenarios.map(|file| check(&file)).sum();
    assert!(problems > 0, "no problems in {}", folder.display());
}

/// Checks each problem of one `.scen` file, and counts them.
fn check(scenario: &Path) -> usize {
    let text = fs::read_to_string(scenario).unwrap();
    let lines = text.lines().skip(1).filter(|line| !line.trim().is_empty());
    let problems: Vec<Vec<&str>> = lines.map(|line| line.split_whitespace().collect()).collect();
    // A problem names its map by the path that it had in the original collection.
    let map = scenario.with_file_name(Path::new(problems[0][1]).file_name().unwrap());
    let map = GridMap::parse(&fs::read_to_string(map).unwrap()).unwrap();
    for problem in &problems {
        let cell = |column: usize| [column, column + 1].map(|at| problem[at].parse().unwrap());
        let (from, to, optimum) = (cell(4), cell(6), problem[8].parse::<f64>().unwrap());
        let path = map.path(from, to).unwrap_or_else(|| panic!("no path for {problem:?}"));
        naive::assert_walkable(&map, &path, from, to);
        assert!((path.length() - optimum).abs() <= optimum * 1e-4, "{problem:?}: {path:?}");
    }
    problems.len()
}
