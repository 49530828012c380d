use crate::Folder;

fn pack() -> Folder {
    let bun =
        r#"{ "type": "minecraft:smelting", "ingredient": "mill:dough", "result": "mill:bun" }"#;
    Folder::with(&[
        ("pack/data/mill/recipe/bun.json", bun),
        ("pack/data/mill/recipe/flour.json", r#"{ "type": "mill:grinding" }"#),
        ("old.toml", "# mine"),
        ("broken.json", "{"),
    ])
}

#[test]
fn an_import_is_written_by_its_extension_and_says_what_it_left_out() {
    let folder = pack();
    for file in ["out.toml", "out.JSON"] {
        let ran = folder.run(&format!("import minecraft pack --pack-format 48 -o {file}"));
        assert!(
            ran.status == 0 && ran.out.contains("1 recipe") && ran.err.contains("flour"),
            "{ran:?}"
        );
        assert_eq!(
            folder.run(&format!("check {file}")).out,
            format!("{file}: ok (2 items, 1 recipe)\n")
        );
    }
}

#[test]
fn a_failed_import_writes_nothing() {
    let folder = pack();
    for (line, cause) in [
        ("minecraft absent -o old.toml", "absent"),
        ("factoriolab broken.json -o old.toml", "broken.json"),
        ("factoriolab broken.json -o broken.json", "also an input"),
        ("minecraft pack -o out.yaml", ".toml or .json"),
        ("minecraft pack -o nowhere/out.toml", "cannot write"),
    ] {
        let ran = folder.run(&format!("import {line}"));
        assert!(
            ran.status == 2 && ran.out.is_empty() && ran.err.contains(cause),
            "{line}: {ran:?}"
        );
    }
    assert_eq!(std::fs::read_to_string(folder.path("old.toml")).unwrap(), "# mine");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 3);
}
