use haulcraft::files::{Loader, OpenFile};

use crate::{assert_errors, assert_report, load};

#[test]
fn an_endless_file_is_refused() {
    let endless = |path: &str| Ok(OpenFile::new(path, std::io::repeat(b' ')));
    assert_report(&Loader::new(endless).load("a.toml").unwrap_err(), &["limit of 20 MiB"]);
}

#[test]
fn files_together_have_a_limit() {
    let endless = |path: &str| Ok(OpenFile::new(path, std::io::repeat(b' ')));
    let report = Loader::new(endless).load_from("a.toml", "include = ['b', 'c', 'd', 'e']");
    assert_report(&report.unwrap_err(), &["20 MiB", "20 MiB"]);
}

#[test]
fn deep_nesting_is_refused_in_every_form() {
    let dotted = vec!["a"; 50_000].join(".");
    for (path, text) in [
        ("a.toml", format!("a = {}", "[".repeat(100_000))),
        ("a.toml", format!("{dotted} = 1")),
        ("a.toml", format!("[{dotted}]")),
        ("a.toml", format!("a = {}1{}", "{ a.a.a.a = ".repeat(30), "}".repeat(30))),
        ("a.json", "{\"a\":".repeat(100_000)),
        ("a.csv", format!("item,props.{}\nx,1", &dotted[..999])),
    ] {
        assert_errors(&[(path, &text)], &["limit of 64"]);
    }
}

#[test]
fn includes_have_a_limit_in_depth_and_in_number() {
    let deeper = |path: &str| Ok(OpenFile::new(path, &b"include = 'x/a.toml'"[..]));
    assert_report(&Loader::new(deeper).load("a.toml").unwrap_err(), &["limit of 64"]);
    let empty = |path: &str| Ok(OpenFile::new(path, std::io::empty()));
    let text = format!("include = {:?}", Vec::from_iter((0..5000).map(|n| n.to_string())));
    assert_report(&Loader::new(empty).load_from("a.toml", text).unwrap_err(), &["limit of 4096"]);
}

#[test]
fn too_many_cells_are_refused() {
    assert_errors(&[("a.csv", &",".repeat(1_000_001))], &["limit of 4000000"]);
    assert_errors(&[("a.csv", &format!("item{}", ",props.x".repeat(256)))], &["limit of 256"]);
}

#[test]
fn a_report_ends_after_a_thousand_errors_and_says_so() {
    let text: String = (0..1500).map(|n| format!("items.a{n}.stack = true\n")).collect();
    let report = load(&[("a.toml", &text)]).unwrap_err();
    assert_eq!((report.len(), report.is_cut_short()), (1000, true));
}

#[test]
fn many_long_names_get_fewer_suggestions_since_each_costs_a_pass_over_them() {
    let name = |n: usize| format!("{n:x>100}");
    let text: String = (0..2000)
        .map(|n| format!("items.{}.remainder = '{}'\n", name(n), name(n + 2000)))
        .collect();
    let report = load(&[("a.toml", &text)]).unwrap_err();
    assert_eq!(report.iter().filter(|each| each.to_string().contains("did you mean")).count(), 5);
}
