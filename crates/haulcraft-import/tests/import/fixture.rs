//! Small packs and data sets on disk, and ways to look at an import.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use haulcraft_import::{Finding, Import, Minecraft, factoriolab};
use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Pack {
    scratch: TempDir,
    files: Vec<(String, Vec<u8>)>,
}

impl Pack {
    pub fn new() -> Self {
        Self { scratch: TempDir::new().unwrap(), files: Vec::new() }
    }

    pub fn bytes(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.files.push((path.to_owned(), bytes.into()));
        self
    }

    pub fn file(self, path: &str, json: Value) -> Self {
        self.bytes(path, format!("{json:#}"))
    }

    pub fn recipe(self, name: &str, json: Value) -> Self {
        self.file(&format!("data/minecraft/recipe/{name}.json"), json)
    }

    pub fn tag(self, name: &str, json: Value) -> Self {
        self.file(&format!("data/minecraft/tags/item/{name}.json"), json)
    }

    pub fn folder(&self) -> PathBuf {
        let root = self.scratch.path().join("pack");
        for (path, bytes) in &self.files {
            fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
            fs::write(root.join(path), bytes).unwrap();
        }
        root
    }

    pub fn zip(&self, prefix: &str) -> PathBuf {
        let path = self.scratch.path().join("pack.zip");
        let mut zip = zip::ZipWriter::new(File::create(&path).unwrap());
        for (name, bytes) in &self.files {
            zip.start_file(format!("{prefix}{name}"), zip::write::SimpleFileOptions::default())
                .unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap();
        path
    }

    pub fn import(&self) -> Seen {
        layered(&[self])
    }
}

pub fn layered(packs: &[&Pack]) -> Seen {
    Seen::new(
        packs.iter().fold(Minecraft::new(), |all, pack| all.pack(pack.folder())).import().unwrap(),
    )
}

pub fn shapeless(ingredients: Value, result: &str) -> Value {
    json!({ "type": "minecraft:crafting_shapeless", "ingredients": ingredients, "result": { "id": result } })
}

pub fn data_set(json: Value) -> Seen {
    let pack = Pack::new().file("data.json", json);
    Seen::new(factoriolab(pack.folder().join("data.json")).unwrap())
}

/// An import and its content.
pub struct Seen {
    pub import: Import,
    pub content: Value,
}

impl Seen {
    /// Also checks what holds for every import: its two forms say the same, and are valid content.
    pub fn new(import: Import) -> Self {
        let content: Value = serde_json::from_str(&import.to_json()).unwrap();
        assert_eq!(toml::from_str::<Value>(&import.to_toml()).unwrap(), content);
        let definition: haulcraft::defs::ContentDef =
            serde_json::from_str(&import.to_json()).unwrap();
        let loaded = definition.build().unwrap_or_else(|problems| panic!("{problems}"));
        let report = import.report();
        assert_eq!(
            (loaded.items().len(), loaded.recipes().len()),
            (report.items(), report.recipes())
        );
        Self { import, content }
    }

    pub fn recipe(&self, name: &str) -> &Value {
        self.content["recipes"]
            .get(name)
            .unwrap_or_else(|| panic!("no {name}: {}", self.import.report()))
    }

    pub fn recipe_names(&self) -> Vec<&str> {
        self.content["recipes"].as_object().into_iter().flatten().map(|(name, _)| &**name).collect()
    }

    pub fn item(&self, name: &str) -> &Value {
        self.content["items"].get(name).unwrap_or_else(|| panic!("no item {name}"))
    }

    pub fn tagged(&self, tag: &str) -> Vec<&str> {
        let has =
            |item: &Value| item["tags"].as_array().is_some_and(|tags| tags.contains(&json!(tag)));
        let items = self.content["items"].as_object().unwrap();
        items.iter().filter(|(_, item)| has(item)).map(|(name, _)| &**name).collect()
    }

    #[track_caller]
    pub fn assert_left_out(&self, name: &str, because: &str) {
        assert!(self.content["recipes"].get(name).is_none());
        self.assert_among(self.import.report().left_out(), name, because);
    }

    #[track_caller]
    pub fn assert_changed(&self, name: &str, because: &str) {
        self.assert_among(self.import.report().changes(), name, because);
    }

    #[track_caller]
    fn assert_among(&self, findings: &[Finding], name: &str, because: &str) {
        let tells = |it: &Finding| {
            it.message().contains(because) && it.names().iter().any(|own| own == name)
        };
        assert!(
            findings.iter().any(tells),
            "no {because:?} for {name} in:\n{:#}",
            self.import.report()
        );
    }
}

/// Real data lives beside the repository, since it is not ours to ship.
pub fn shared(path: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(path);
    if !path.exists() {
        eprintln!("skipped: {} is absent", path.display());
        return None;
    }
    Some(path)
}
