//! The tutorial is one program. It has a test binary to itself, since it needs a working directory.

use std::cell::RefCell;

use haulcraft_manual::{blocks, read};

thread_local! {
    static PRINTED: RefCell<String> = RefCell::default();
}

macro_rules! println {
    ($($text:tt)*) => {{
        let line = format!($($text)*) + "\n";
        PRINTED.with_borrow_mut(|printed| printed.push_str(&line));
    }};
}

include!(concat!(env!("OUT_DIR"), "/tutorial.rs"));

#[test]
fn the_tutorial_prints_what_it_says() {
    let page = read("docs/tutorial.md");
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&folder).unwrap();
    std::fs::write("base.toml", blocks(&page, "toml").concat()).unwrap();
    main().unwrap();
    let printed = PRINTED.take();
    assert!(printed == blocks(&page, "text").concat(), "it prints:\n{printed}");
}
