//! Puts the tutorial's steps together as its reader would, for `tests/tutorial.rs` to run.

#[path = "src/blocks.rs"]
mod blocks;

const PAGE: &str = "../../docs/tutorial.md";
const GAP: &str = "// The code of each later step goes here, in order.";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed={PAGE}");
    let code = blocks::blocks(&std::fs::read_to_string(PAGE)?, "rust");
    let (frame, steps) = code.split_first().ok_or("the tutorial has no code")?;
    let (before, after) =
        frame.split_once(GAP).ok_or("its first block has no gap for the steps")?;
    let path = std::path::Path::new(&std::env::var("OUT_DIR")?).join("tutorial.rs");
    Ok(std::fs::write(path, [before, &steps.concat(), after].concat())?)
}
