//! Real games as content. Their data lives beside the repository, since it is not ours to ship.

use std::path::{Path, PathBuf};

use haulcraft::{Content, ContentDef};
use haulcraft_import::{Minecraft, factoriolab};

pub fn shared(path: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(path);
    if !path.exists() {
        eprintln!("skipped: {} is absent", path.display());
        return None;
    }
    Some(path)
}

/// The content file of `minecraft`, or of the FactorioLab set of that name.
pub fn file(name: &str) -> Option<String> {
    let import = if name == "minecraft" {
        let pack = shared(name)?;
        Minecraft::new().pack(&pack).items(pack.join("items.json")).import()
    } else {
        factoriolab(shared(&format!("factoriolab/{name}.json"))?)
    };
    Some(import.unwrap().to_json())
}

pub fn game(name: &str) -> Option<Content> {
    Some(serde_json::from_str::<ContentDef>(&file(name)?).unwrap().build().unwrap())
}
