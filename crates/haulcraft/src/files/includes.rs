//! Follows includes from file to file, and merges and patches in their order.

use std::io::Read;

use rustc_hash::FxHashSet;

use super::fault::{Fault, Faults};
use super::merge::{self, Merged};
use super::patch::{self, Patch};
use super::source::{self, FileSource, OpenFile};
use super::syntax::{Input, json, toml};
use super::texts::Texts;
use super::{de, encoding, limits, sections, sheet};
use crate::tree::{Node, Span, quoted};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Toml,
    Json,
    Sheet,
}

impl Format {
    fn of(path: &str) -> Option<Self> {
        match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "toml" => Some(Self::Toml),
            "json" | "jsonc" => Some(Self::Json),
            "csv" | "tsv" | "tab" | "txt" => Some(Self::Sheet),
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

pub(super) struct Reading<'a> {
    source: &'a dyn FileSource,
    pub texts: Texts,
    pub faults: Faults,
    pub merged: Merged,
    /// False once a file could not be read: then any name may be defined in it.
    pub is_whole: bool,
    /// Each text's path as the source knows it.
    paths: Vec<String>,
    seen: FxHashSet<String>,
    /// The identities and numbers of the files that are being read, outermost first.
    chain: Vec<(String, u32)>,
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
        extras: &[String],
    ) -> Self {
        let mut reading = Self {
            source,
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
            let root = reading.parse(path, file, format, None);
            reading.absorb(root, Side::Main, extras);
        }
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

    fn add_text(&mut self, path: &str, text: String) -> u32 {
        self.paths.push(path.into());
        self.texts.add(source::shortest(path), text)
    }

    /// Reports a file that cannot be read: where it is named, or else at its own start.
    fn fail<T>(&mut self, path: &str, named_at: Option<Span>, cause: &str) -> Option<T> {
        let span = named_at.unwrap_or_else(|| Span::new(self.add_text(path, String::new()), 0..0));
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

    /// Reads and decodes a file, and gives its number.
    pub fn text(
        &mut self,
        path: &str,
        reader: impl Read,
        is_sheet: bool,
        at: Option<Span>,
    ) -> Option<u32> {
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
        match encoding::decode(&bytes, is_sheet) {
            Ok(text) => Some(self.add_text(path, text)),
            Err(bad) => {
                let span = Span::new(self.add_text(path, bad.text), bad.at..bad.at + 1);
                self.faults.push(Fault::new(span, bad.message).help(bad.help));
                self.is_whole = false;
                None
            }
        }
    }

    /// Parses a file and puts it on the chain, from which `absorb` takes it.
    fn parse(
        &mut self,
        path: &str,
        open: OpenFile<'_>,
        format: Option<Format>,
        at: Option<Span>,
    ) -> Option<Node> {
        let identity = open.identity(path);
        self.seen.insert(identity.clone());
        let format = format.or(Format::of(path));
        let file = self.text(path, open.reader, format == Some(Format::Sheet), at)?;
        let text = self.texts.text(file);
        let input = &mut Input { file, text, faults: &mut self.faults, tokens: &mut self.tokens };
        let root = match format {
            Some(Format::Sheet) => sheet::parse(input, self.texts.name(file)),
            Some(Format::Json) => json::parse(input),
            None if text.trim_start().starts_with('{') => json::parse(input),
            _ => toml::parse(input),
        };
        match root {
            Some(_) => self.chain.push((identity, file)),
            None => self.is_whole = false,
        }
        root
    }

    fn is_past_a_limit(&self) -> bool {
        let is_full = self.paths.len() >= limits::FILES && !self.is_whole;
        is_full
            || self.bytes > limits::DOCUMENT_BYTES
            || self.tokens > limits::TOKENS
            || self.faults.is_cut_short()
    }

    fn include(&mut self, path: &str, at: Option<Span>, side: Side) -> Option<()> {
        if self.is_past_a_limit() {
            self.is_whole = false;
            return None;
        }
        let file = self.open(path, at)?;
        let identity = file.identity(path);
        let cycle = self.chain.iter().position(|(other, _)| *other == identity);
        if let (Some(start), Some(at)) = (cycle, at) {
            let cycle = self.chain[start..].iter().chain([&self.chain[start]]);
            let names: Vec<_> = cycle.map(|(_, file)| self.texts.name(*file)).collect();
            let message = format!("these includes form a cycle: {}", names.join(" -> "));
            self.faults.push(Fault::new(at, message));
        }
        if self.seen.contains(&identity) {
            return None;
        }
        if self.chain.len() >= limits::INCLUDE_DEPTH {
            let limit = limits::INCLUDE_DEPTH;
            return self.fail(path, at, &format!("includes go deeper than the limit of {limit}"));
        }
        let root = self.parse(path, file, None, at);
        self.absorb(root, side, &[]);
        Some(())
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
            for mut node in includes.node.into_elements() {
                match de::read::<String>(&mut node, &mut self.faults) {
                    Some(path) if path.trim().is_empty() => {
                        let message = format!("{} names no file", quoted(&path));
                        self.faults.push(Fault::new(node.span, message));
                    }
                    Some(path) => {
                        _ = self.include(&self.beside(node.span, &path), Some(node.span), side)
                    }
                    None => self.is_whole = false,
                }
            }
        }
        for path in extras {
            self.include(path, None, Side::Extra);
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
