//! Any text is refused, or is a map that survives its own rows and whose paths match its regions.

#![no_main]

use haulcraft::grid::GridMap;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let rows = Vec::from_iter(text.lines());
    let Ok(mut map) = GridMap::parse(text).or_else(|_| GridMap::from_rows(&rows)) else { return };
    assert_eq!(GridMap::from_rows(&map.rows()).unwrap(), map);
    let [width, height] = [map.width(), map.height()].map(|side| side as i32);
    let cell = |x: u8, y: u8| [i32::from(x) % (width + 1), i32::from(y) % (height + 1)];
    for &[a, b, c, d] in text.as_bytes().as_chunks().0.iter().rev().take(8) {
        let (from, to) = (cell(a, b), cell(c, d));
        assert_eq!(map.path(from, to).is_some(), map.connected(from, to));
        map.set_cell(cell(a, d), b % 2 == 0);
    }
});
