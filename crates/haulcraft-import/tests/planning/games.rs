//! Real games as content. Their data lives beside the repository, since it is not ours to ship.

use std::path::{Path, PathBuf};

use haulcraft::Content;
use haulcraft_import::{Minecraft, factoriolab};

pub fn shared(path: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(path);
    if !path.exists() {
        eprintln!("skipped: {} is absent", path.display());
        return None;
    }
    Some(path)
}

/// `minecraft`, or the name of a FactorioLab set.
pub fn game(name: &str) -> Option<Content> {
    let import = if name == "minecraft" {
        let pack = shared(name)?;
        Minecraft::new().pack(&pack).items(pack.join("items.json")).import()
    } else {
        factoriolab(shared(&format!("factoriolab/{name}.json"))?)
    };
    let def: haulcraft::ContentDef = serde_json::from_str(&import.unwrap().to_json()).unwrap();
    Some(def.build().unwrap())
}
