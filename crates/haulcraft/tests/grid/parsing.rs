//! Reading maps from rows and from `.map` text.

use haulcraft::grid::GridMap;

const CLEAN: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nTW.O\n";

#[test]
fn only_dots_and_capital_g_and_s_are_floor() {
    assert_eq!(GridMap::parse(CLEAN).unwrap().rows(), ["...@", "@@.@"]);
    let map = GridMap::from_rows(&[" .gs", "█G#S"]).unwrap();
    assert_eq!((map.width(), map.height()), (4, 2));
    assert_eq!(map.rows(), ["@.@@", "@.@."]);
}

#[test]
fn the_way_a_file_was_saved_makes_no_difference() {
    for text in [
        format!("\u{feff}{CLEAN}"),
        format!("\n \n{CLEAN}\n\t\n"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\n\n"),
        CLEAN.replace('\n', " \t\n  "),
        CLEAN.replace(' ', " \t\u{a0}"),
        CLEAN.replace("height 2\nwidth 4", "width 4\nheight 2"),
        CLEAN.replace("type octile\n", ""),
        CLEAN.to_uppercase(),
        CLEAN.trim_end().to_owned(),
    ] {
        assert_eq!(GridMap::parse(&text), GridMap::parse(CLEAN), "{text:?}");
    }
}

#[test]
fn a_space_that_makes_a_row_whole_is_a_wall() {
    assert_eq!(GridMap::parse(&CLEAN.replace("TW.O", "  . ")), GridMap::parse(CLEAN));
}

#[test]
fn an_error_names_the_line_and_the_cause() {
    for (old, new, line, cause) in [
        (CLEAN, "", 1, "no \"map\" line"),
        ("octile", "hex", 1, "must be \"octile\", not \"hex\""),
        ("height 2", "hieght 2", 2, "found \"hieght 2\""),
        ("height 2", "height two", 2, "height must be a whole number from 1 to 4096, not \"two\""),
        ("height 2", "height -2", 2, "not \"-2\""),
        ("height 2", "height 0", 2, "not 0"),
        ("width 4", "width 4097", 3, "width must be a whole number from 1 to 4096, not 4097"),
        ("width 4", "width 99999999999999999999999", 3, "from 1 to 4096"),
        ("width 4", "height 2", 3, "height is given twice"),
        ("width 4\n", "", 3, "no \"width\" line"),
        ("height 2\n", "", 3, "no \"height\" line"),
        ("map\n", "", 4, "found \".GS@\""),
        (".GS@", ".GS@.", 5, "row 0 (counted from 0) has 5 cells, but the map is 4 wide"),
        ("TW.O", "\nTW.", 7, "row 1 (counted from 0) has 3 cells"),
        ("TW.O\n", "", 6, "row 1 (counted from 0) is missing"),
        ("TW.O", "TW.O\n....", 7, "row 2 (counted from 0) is one too many"),
    ] {
        for ending in ["\n", "\r\n", "\r"] {
            let error = GridMap::parse(&CLEAN.replace(old, new).replace('\n', ending)).unwrap_err();
            assert_eq!(error.line(), Some(line), "{error}");
            assert!(error.cause().contains(cause), "{error}");
            assert_eq!(error.to_string(), format!("line {line}: {}", error.cause()));
        }
    }
}

#[test]
fn an_error_quotes_only_the_start_of_a_long_line() {
    let error = GridMap::parse(&"é".repeat(10_000)).unwrap_err();
    assert!(error.to_string().chars().count() < 120, "{error}");
}

#[test]
fn ragged_rows_are_an_error_that_names_the_row() {
    let error = GridMap::from_rows(&["...", "...", ".."]).unwrap_err();
    assert_eq!(error.line(), Some(3));
    assert_eq!(error.cause(), "row 2 (counted from 0) has 2 cells, but the map is 3 wide");
}

#[test]
fn a_side_of_zero_or_past_the_limit_is_refused() {
    for (map, side) in [
        (GridMap::open(0, 1), "width"),
        (GridMap::open(1, 4097), "height"),
        (GridMap::open(u32::MAX, u32::MAX), "width"),
        (GridMap::from_rows(&[""; 0]), "height"),
        (GridMap::from_rows(&[""]), "width"),
        (GridMap::from_rows(&[".".repeat(4097)]), "width"),
        (GridMap::from_rows(&vec!["."; 4097]), "height"),
    ] {
        let cause = map.unwrap_err().cause();
        assert!(cause.starts_with(&format!("the {side} must be a whole number from 1 to 4096")));
    }
}
