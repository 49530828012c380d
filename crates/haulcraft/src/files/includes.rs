//! Follows includes from file to file, and merges and patches in their order.

use std::io::Read;

use encoding_rs::Encoding;
use rustc_hash::FxHashSet;

use super::fault::{Fault, Faults};
use super::layout::Layout;
use super::merge::{self, Merged};
use super::patch::{self, Patch};
use super::sheet::Mentions;
use super::source::{self, FileSource, OpenFile};
use super::syntax::{Input, json, toml};
use super::texts::Texts;
use super::{encoding, limits, sections, sheet};
use crate::tree::{Node, Span, quoted};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Toml,
    Json,
    Sheet,
    Workbook,
}

impl Format {
    fn of(path: &str) -> Option<Self> {
        match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "toml" => Some(Self::Toml),
            "json" | "jsonc" => Some(Self::Json),
            "csv" | "tsv" | "tab" | "txt" => Some(Self::Sheet),
            "xlsx" | "xlsm" | "ods" => Some(Self::Workbook),
            _ => None,
        }
    }
}

/// Whether a file is reached from the one that is loaded, or from the extra content.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Main,
    Extra,
}

/// What the host says about a load.
#[derive(Default)]
pub(super) struct Options {
    pub extras: Vec<String>,
    /// Of the sheets whose include states none.
    pub encoding: Option<String>,
}

pub(super) struct Reading<'a> {
    source: &'a dyn FileSource,
    sheet_encoding: Option<&'static Encoding>,
    pub mentions: Mentions,
    #[cfg(feature = "workbooks")]
    pub workbooks: Vec<super::workbook::Workbook>,
    /// The paths and sheets that an include describes, which one that only names the file leaves to it.
    pub described: Vec<(String, Option<String>)>,
    pub texts: Texts,
    pub faults: Faults,
    pub merged: Merged,
    /// False once a file could not be read: then any name may be defined in it.
    pub is_whole: bool,
    /// Each text's path as the source knows it.
    paths: Vec<String>,
    seen: FxHashSet<String>,
    /// The identities and names of the files that are being read, outermost first.
    chain: Vec<(String, String)>,
    /// Patches that have found no target yet.
    waiting: Vec<(Side, Patch)>,
    bytes: usize,
    tokens: usize,
}

impl<'a> Reading<'a> {
    /// Reads a file with all that it includes. `given` is its contents, if the caller has them.
    pub fn of(
        source: &'a dyn FileSource,
        path: &str,
        given: Option<(&[u8], Option<Format>)>,
        options: &Options,
    ) -> Self {
        let mut reading = Self {
            source,
            sheet_encoding: None,
            mentions: Mentions::default(),
            #[cfg(feature = "workbooks")]
            workbooks: Vec::new(),
            described: Vec::new(),
            texts: Texts::default(),
            faults: Faults::default(),
            merged: Merged::default(),
            is_whole: true,
            paths: Vec::new(),
            seen: FxHashSet::default(),
            chain: Vec::new(),
            waiting: Vec::new(),
            bytes: 0,
            tokens: 0,
        };
        match options.encoding.as_deref().map(encoding::named).transpose() {
            Ok(encoding) => reading.sheet_encoding = encoding,
            Err(cause) => {
                reading.fail::<()>(path, None, &cause);
                return reading;
            }
        }
        let file = match given {
            Some((bytes, _)) => {
                let identity =
                    source.open(path).map_or_else(|_| path.into(), |file| file.identity(path));
                Some(OpenFile::new(identity, bytes))
            }
            None => reading.open(path, None),
        };
        if let Some(file) = file {
            let format = given.and_then(|(_, format)| format);
            let root = reading.parse(path, file, format, &Layout::of_file(path));
            reading.absorb(root, Side::Main, &options.extras);
        }
        #[cfg(feature = "workbooks")]
        reading.note_unread_sheets();
        for (count, (_, patch)) in std::mem::take(&mut reading.waiting).into_iter().enumerate() {
            if reading.is_whole && !reading.faults.is_cut_short() {
                let advise = count < limits::ADVISED_PATCHES;
                reading.faults.push(patch.into_fault(&mut reading.merged, advise));
            }
        }
        reading
    }

    /// The path of a file that is named at `at`.
    pub fn beside(&self, at: Span, path: &str) -> String {
        source::beside(&self.paths[at.file as usize], path)
    }

    pub fn add_text(&mut self, path: &str, sheet: Option<String>, text: String) -> u32 {
        self.paths.push(path.into());
        self.texts.add(source::shortest(path), sheet, text)
    }

    /// Reports a file that cannot be read: where it is named, or else at its own start.
    pub fn fail<T>(&mut self, path: &str, named_at: Option<Span>, cause: &str) -> Option<T> {
        let span =
            named_at.unwrap_or_else(|| Span::new(self.add_text(path, None, String::new()), 0..0));
        let message = format!("cannot read {:?}: {cause}", source::shortest(path));
        self.faults.push(Fault::new(span, message));
        self.is_whole = false;
        None
    }

    pub fn open(&mut self, path: &str, named_at: Option<Span>) -> Option<OpenFile<'a>> {
        match self.source.open(path) {
            Ok(file) => Some(file),
            Err(error) => self.fail(path, named_at, &error.to_string()),
        }
    }

    /// Reads a file, within the limits.
    pub fn bytes(&mut self, path: &str, reader: impl Read, at: Option<Span>) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        if let Err(error) = reader.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes) {
            return self.fail(path, at, &error.to_string());
        }
        self.bytes += bytes.len();
        let (file, document) = (limits::FILE_BYTES >> 20, limits::DOCUMENT_BYTES >> 20);
        if bytes.len() > limits::FILE_BYTES {
            return self.fail(path, at, &format!("it is larger than the limit of {file} MiB"));
        } else if self.bytes > limits::DOCUMENT_BYTES {
            let cause = format!("the files together are larger than the limit of {document} MiB");
            return self.fail(path, at, &cause);
        } else if self.paths.len() >= limits::FILES {
            let cause = format!("there are more files than the limit of {}", limits::FILES);
            return self.fail(path, at, &cause);
        }
        Some(bytes)
    }

    /// Reads and decodes a file, and gives its number.
    pub fn text(
        &mut self,
        path: &str,
        reader: impl Read,
        stated: Option<&'static Encoding>,
        is_sheet: bool,
        at: Option<Span>,
    ) -> Option<u32> {
        let bytes = self.bytes(path, reader, at)?;
        let (text, fault) = encoding::decode(&bytes, stated, is_sheet, self.paths.len() as u32);
        let file = self.add_text(path, None, text);
        let is_text = !fault.as_ref().is_some_and(Fault::is_error);
        if let Some(fault) = fault {
            self.faults.push(fault);
        }
        self.is_whole &= is_text;
        is_text.then_some(file)
    }

    /// What the reader of one text needs.
    pub fn input(&mut self, file: u32) -> (Input<'_>, &mut Mentions) {
        let text = self.texts.text(file);
        (
            Input { file, text, faults: &mut self.faults, tokens: &mut self.tokens },
            &mut self.mentions,
        )
    }

    /// Parses a file and puts it on the chain, from which `absorb` takes it.
    fn parse(
        &mut self,
        path: &str,
        open: OpenFile<'_>,
        format: Option<Format>,
        layout: &Layout,
    ) -> Option<Node> {
        let identity = open.identity(path);
        self.seen.insert(identity.clone());
        let root = match format.or(Format::of(path)) {
            #[cfg(feature = "workbooks")]
            Some(Format::Workbook) => self.parse_workbook(path, open, layout),
            #[cfg(not(feature = "workbooks"))]
            Some(Format::Workbook) => {
                let cause = "it is a workbook, and this program was built without the feature \
                             `workbooks`: save each sheet as CSV";
                self.fail(path, layout.at, cause)
            }
            format => self.parse_text(path, open, format, layout),
        };
        match root {
            Some(_) => self.chain.push((identity, source::shortest(path))),
            None => self.is_whole = false,
        }
        root
    }

    fn parse_text(
        &mut self,
        path: &str,
        open: OpenFile<'_>,
        format: Option<Format>,
        layout: &Layout,
    ) -> Option<Node> {
        let is_sheet = format == Some(Format::Sheet);
        let stated =
            if is_sheet { layout.encoding.or(self.sheet_encoding) } else { layout.encoding };
        let file = self.text(path, open.reader, stated, is_sheet, layout.at)?;
        let (mut input, mentions) = self.input(file);
        let looks_like_json = format.is_none() && input.text.trim_start().starts_with('{');
        if format == Some(Format::Json) || looks_like_json {
            let root = json::parse(&mut input)?;
            if root.is_table() && !layout.describes_rows() {
                return Some(root);
            }
            if root.children().next().is_none() && !layout.describes_rows() {
                let message = "a JSON file must hold one object or some records, not an empty list";
                return input.fail(Fault::new(root.span, message));
            }
            sheet::from_records(&root, path, layout, &mut input)?.read(layout, &mut input, mentions)
        } else if is_sheet && layout.sheet.is_none() {
            sheet::from_csv(path, layout, &mut input)?.read(layout, &mut input, mentions)
        } else if is_sheet {
            self.fail(path, layout.at, "`sheet` is for a workbook or JSON, and this is one sheet")
        } else if layout.describes_rows() {
            let cause = "`sheet`, `table`, `columns` and `join` are for spreadsheets and JSON";
            self.fail(path, layout.at, cause)
        } else {
            toml::parse(&mut input)
        }
    }

    fn is_past_a_limit(&self) -> bool {
        let is_full = self.paths.len() >= limits::FILES && !self.is_whole;
        is_full
            || self.bytes > limits::DOCUMENT_BYTES
            || self.tokens > limits::TOKENS
            || self.faults.is_cut_short()
    }

    fn include(&mut self, path: &str, layout: &Layout, side: Side) -> Option<()> {
        let at = layout.at;
        if self.is_past_a_limit() {
            self.is_whole = false;
            return None;
        }
        let file = self.open(path, at)?;
        let identity = file.identity(path);
        let cycle = self.chain.iter().position(|(other, _)| *other == identity);
        if let (Some(start), Some(at)) = (cycle, at) {
            let cycle = self.chain[start..].iter().chain([&self.chain[start]]);
            let names: Vec<_> = cycle.map(|(_, name)| name.as_str()).collect();
            let message = format!("these includes form a cycle: {}", names.join(" -> "));
            self.faults.push(Fault::new(at, message));
        }
        if !self.is_new(path, identity, layout) {
            return None;
        }
        if self.chain.len() >= limits::INCLUDE_DEPTH {
            let limit = limits::INCLUDE_DEPTH;
            return self.fail(path, at, &format!("includes go deeper than the limit of {limit}"));
        }
        let root = self.parse(path, file, None, layout);
        self.absorb(root, side, &[]);
        Some(())
    }

    /// A file is read once, but for each sheet and table that an include asks of it.
    fn is_new(&mut self, path: &str, identity: String, layout: &Layout) -> bool {
        if layout.describes_rows() {
            let table = layout.table.map(|table| table.key);
            return self.seen.insert(format!("{identity}\0{:?}{table:?}", layout.sheet));
        }
        let path = source::shortest(path);
        match Format::of(&path) {
            // A workbook may be included again: it keeps its own record of which sheets have been
            // read.
            Some(Format::Workbook) => true,
            _ => !self.seen.contains(&identity) && !self.described.iter().any(|it| it.0 == path),
        }
    }

    /// Reads all that one `include` lists.
    fn include_all(&mut self, list: Node, side: Side) {
        let mut includes = Vec::new();
        for node in list.into_elements() {
            let span = node.span;
            match Layout::read(node, &mut self.faults) {
                Some(layout) if layout.file.trim().is_empty() => {
                    let message = format!("{} names no file", quoted(&layout.file));
                    self.faults.push(Fault::new(span, message));
                }
                Some(layout) => {
                    let path = self.beside(span, &layout.file);
                    if layout.describes_rows() && self.described.len() < limits::FILES {
                        self.described.push((source::shortest(&path), layout.sheet.clone()));
                    }
                    includes.push((path, layout));
                }
                None => self.is_whole = false,
            }
        }
        for (path, layout) in includes {
            self.include(&path, &layout, side);
        }
    }

    /// Takes in a file: its includes, the extra content, its definitions and then its patches.
    fn absorb(&mut self, root: Option<Node>, side: Side, extras: &[String]) {
        let is_on_chain = root.is_some();
        let mut root = root.unwrap_or_default();
        root.take("$schema");
        let sections = sections::all().iter().map(|section| section.key);
        let keys: Vec<&str> = ["include", "patch"].into_iter().chain(sections).collect();
        merge::respell(&mut root, &keys, &mut self.faults);
        while let Some(includes) = root.take("include") {
            self.include_all(includes.node, side);
        }
        for path in extras {
            self.include(path, &Layout::of_file(path), Side::Extra);
        }
        let mut patches = Vec::new();
        for entry in root.into_entries() {
            match sections::find(&entry.key) {
                _ if self.faults.is_cut_short() => break,
                _ if entry.node.dropped => self.merged.lost.push(entry.node),
                Some(section) => self.merged.add(section, entry, &mut self.faults),
                None => patches.extend(patch::split(entry, &mut self.faults)),
            }
        }
        self.patch(patches, side);
        if is_on_chain {
            self.chain.pop();
        }
    }

    /// Nobody has put the extra content and the main file in an order, so either may patch the other.
    fn patch(&mut self, new: Vec<Patch>, side: Side) {
        let earlier: Vec<_> = self.waiting.extract_if(.., |(from, _)| *from != side).collect();
        for (from, patch) in earlier.into_iter().chain(new.into_iter().map(|patch| (side, patch))) {
            let unapplied = patch.apply(&mut self.merged, &mut self.faults);
            self.waiting.extend(unapplied.map(|patch| (from, patch)));
        }
    }
}
