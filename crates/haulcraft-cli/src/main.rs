//! The `haulcraft` command.

fn main() {}
