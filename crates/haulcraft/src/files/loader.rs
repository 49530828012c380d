//! From files to a document: read, merge, deserialise, validate.

use std::io;

use super::diagnostic::Diagnostics;
use super::document::Document;
use super::includes::{Format, Options, Reading};
use super::places::Places;
use super::sections::{self, Role, Shape};
use super::source::{FileSource, OpenFile};
use super::{de, map, naming};
use crate::Content;
use crate::content::def::{ContentDef, WorldDef};
use crate::effects::Registry;

/// Loads a file with its includes, and reports all that is wrong in one go.
///
/// ```
/// use haulcraft::files::{Loader, MemoryFiles};
///
/// let files = MemoryFiles::new()
///     .with("game.toml", "include = 'items.csv'\ncontainers.chest.holds = '3 ore'")
///     .with("items.csv", "item;weight\nore;2,5")
///     .with("mod.toml", "patch.items.ore.stack = 10");
/// let document = Loader::new(files).content("mod.toml").load("game.toml")?;
/// assert_eq!(document.content().items().len(), 1);
/// # Ok::<(), haulcraft::files::Diagnostics>(())
/// ```
pub struct Loader<'a> {
    source: Box<dyn FileSource + 'a>,
    options: Options,
    registry: Registry,
}

impl<'a> Loader<'a> {
    /// A loader that gets its files from `source`.
    pub fn new(source: impl FileSource + 'a) -> Self {
        Self { source: Box::new(source), options: Options::default(), registry: Registry::new() }
    }

    /// Adds a file that is read as if it ended the loaded file's `include`.
    #[must_use]
    pub fn content(mut self, path: impl Into<String>) -> Self {
        self.options.extras.push(path.into());
        self
    }

    /// Reads CSV and TSV in this encoding, such as `windows-1251` or `shift_jis`, unless a file's
    /// include states another. An unknown name is an error of the load.
    #[must_use]
    pub fn encoding(mut self, name: impl Into<String>) -> Self {
        self.options.encoding = Some(name.into());
        self
    }

    /// Builds effects with these kinds, in place of the built-in ones.
    #[must_use]
    pub fn registry(mut self, registry: Registry) -> Self {
        self.registry = registry;
        self
    }

    /// Loads the file at `path`. Its extension tells its format.
    ///
    /// # Errors
    /// Every error that was found, with the warnings.
    pub fn load(&self, path: &str) -> Result<Document, Diagnostics> {
        self.finish(Reading::of(&*self.source, path, None, &self.options))
    }

    /// Loads `contents` as if they were the file at `path`: an editor's buffer, or standard input.
    ///
    /// # Errors
    /// Every error that was found, with the warnings.
    pub fn load_from(
        &self,
        path: &str,
        contents: impl AsRef<[u8]>,
    ) -> Result<Document, Diagnostics> {
        self.finish(Reading::of(
            &*self.source,
            path,
            Some((contents.as_ref(), None)),
            &self.options,
        ))
    }

    /// Gives a document despite its errors, which are then among its warnings, so that its script
    /// can be checked for the same report.
    pub(crate) fn load_leniently(
        &self,
        path: &str,
        contents: Option<&[u8]>,
    ) -> Result<Document, Diagnostics> {
        let contents = contents.map(|contents| (contents, None));
        self.assemble(Reading::of(&*self.source, path, contents, &self.options))
    }

    fn finish(&self, reading: Reading<'_>) -> Result<Document, Diagnostics> {
        let document = self.assemble(reading)?;
        if document.is_faulty() { Err(document.warnings) } else { Ok(document) }
    }

    fn assemble(&self, mut reading: Reading<'_>) -> Result<Document, Diagnostics> {
        let [mut content_node, mut world_node, mut script] =
            [Role::Content, Role::World, Role::Script].map(|role| reading.merged.take(role));
        sections::respell_effects(&mut content_node);
        let titles = super::titles::Titles::of(&content_node);
        for part in [&mut content_node, &mut world_node, &mut script] {
            titles.replace(part);
        }
        let is_collection =
            |key: &str| sections::find(key).is_some_and(|s| s.shape != Shape::Single);
        let faults = &mut reading.faults;
        naming::resolve(&mut content_node, faults);
        reading.mentions.report(&content_node, faults);
        let content = de::read_sections::<ContentDef>(&mut content_node, is_collection, faults);
        let world = de::read_sections::<WorldDef>(&mut world_node, is_collection, faults);
        let (Some(content), Some(mut world), true) = (content, world, reading.is_whole) else {
            return Err(reading.texts.report(reading.faults));
        };
        if let (Some(map), Some(node)) = (&mut world.map, world_node.get("map")) {
            map::resolve(map, node, &mut reading);
        }

        let Reading { texts, mut faults, merged, .. } = reading;
        let (content, mut problems) = content.build_leniently(&self.registry);
        problems.0.extend(world.check(&content).0);
        let mut sections = content_node.into_entries();
        sections.extend(world_node.into_entries());
        let places = Places::new(sections);
        if !problems.is_empty() {
            for problem in places.independent(&problems, &merged.lost) {
                faults.push(places.fault(problem));
            }
        }
        let script = script.take("script").map(|entry| entry.node);
        let (warnings, lost) = (texts.report(faults), merged.lost);
        Ok(Document { content, world, script, warnings, places, texts, lost })
    }
}

impl std::fmt::Debug for Loader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Loader").field("content", &self.options.extras).finish_non_exhaustive()
    }
}

impl Document {
    /// Reads content and a world from TOML. For `include`, use a [`Loader`].
    ///
    /// # Errors
    /// Every error that was found, with the warnings.
    pub fn from_toml(text: &str) -> Result<Self, Diagnostics> {
        from_text("<toml>", text, Format::Toml)
    }

    /// Reads content and a world from JSON of the same shape as the TOML.
    ///
    /// # Errors
    /// Every error that was found, with the warnings.
    pub fn from_json(text: &str) -> Result<Self, Diagnostics> {
        from_text("<json>", text, Format::Json)
    }
}

impl Content {
    /// Reads content from TOML. A world in the text is checked and then left out: to keep it, use
    /// [`Document::from_toml`] and [`Document::start`]. For `include`, use a [`Loader`].
    ///
    /// # Errors
    /// Every error that was found, with the warnings.
    pub fn from_toml(text: &str) -> Result<Self, Diagnostics> {
        Document::from_toml(text).map(|document| document.content)
    }

    /// As [`from_toml`](Self::from_toml), from JSON of the same shape.
    ///
    /// # Errors
    /// Every error that was found, with the warnings.
    pub fn from_json(text: &str) -> Result<Self, Diagnostics> {
        Document::from_json(text).map(|document| document.content)
    }
}

fn from_text(name: &str, text: &str, format: Format) -> Result<Document, Diagnostics> {
    let no_files = |_: &str| -> io::Result<OpenFile<'static>> {
        Err(io::Error::other("text by itself has no files beside it, so use a `Loader`"))
    };
    let options = Options::default();
    let reading = Reading::of(&no_files, name, Some((text.as_bytes(), Some(format))), &options);
    Loader::new(no_files).finish(reading)
}
