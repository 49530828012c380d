//! Real games as content.

use haulcraft::Content;
use haulcraft::defs::ContentDef;
use haulcraft_import::{Minecraft, factoriolab};

use crate::fixture::shared;

/// The content file of `minecraft`, or of the FactorioLab set of that name.
pub fn file(name: &str) -> Option<String> {
    let import = if name == "minecraft" {
        let pack = shared(name)?;
        Minecraft::new().pack(&pack).items(pack.join("items.json")).import()
    } else {
        let folder = if name == "sfy" { "more/factoriolab" } else { "factoriolab" };
        factoriolab(shared(&format!("{folder}/{name}.json"))?)
    };
    Some(import.unwrap().to_json())
}

pub fn game(name: &str) -> Option<Content> {
    Some(serde_json::from_str::<ContentDef>(&file(name)?).unwrap().build().unwrap())
}
