//! Merges each tag's files and expands nested tags.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde::Deserialize;

use super::Game;
use super::id::{self, Choice};
use super::layers::DataFile;
use crate::Error;
use crate::report::Findings;

const MAX_NESTING: usize = 64;

/// The most tag entries, counting a nested tag's items each time that it is named.
const MAX_MEMBERS: usize = 1_000_000;

pub(super) type Members = BTreeSet<Rc<str>>;

/// Each tag's items, or why it has none.
#[derive(Default)]
pub(super) struct Tags(BTreeMap<String, Result<Members, Rc<str>>>);

#[derive(Deserialize, Default)]
#[serde(default, expecting = "a tag: an object with `values`")]
struct TagFile {
    replace: bool,
    values: Vec<Written>,
    #[serde(alias = "fabric:remove")]
    remove: Vec<Written>,
    /// Forge's form before the game had `required`.
    optional: Vec<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected an id, or an object with `id` and `required`")]
enum Written {
    Id(String),
    Object { id: String, required: Option<bool> },
}

struct Step {
    choice: Choice,
    required: bool,
    removes: bool,
}

impl Tags {
    pub fn resolve(
        files: &BTreeMap<String, Vec<DataFile>>,
        game: &Game,
        findings: &mut Findings,
    ) -> Result<Self, Error> {
        let too_many = |tag: &str| {
            let cause = format!("tags expand to over the limit of {MAX_MEMBERS} items, at #{tag}");
            Error::new(files[tag][0].loaded.file(), cause)
        };
        let mut steps = BTreeMap::new();
        let mut written = 0;
        for (tag, files) in files {
            let Some(merged) = merge(tag, files, findings) else { continue };
            written += merged.len();
            if written > MAX_MEMBERS {
                return Err(too_many(tag));
            }
            steps.insert(&**tag, merged);
        }
        let mut resolver = Resolver {
            steps: &steps,
            game,
            findings,
            open: Vec::new(),
            done: Self::default(),
            work: 0,
        };
        for tag in steps.keys() {
            resolver.visit(tag);
            if resolver.work > MAX_MEMBERS {
                return Err(too_many(tag));
            }
        }
        Ok(resolver.done)
    }

    /// The tag's items, of which there is at least one, or why it cannot be used.
    pub fn members(&self, tag: &str) -> Result<&Members, String> {
        match self.0.get(tag) {
            None => Err(format!("no pack defines the tag #{tag}")),
            Some(Err(fault)) => Err(format!("the tag #{tag} cannot be resolved: {fault}")),
            Some(Ok(members)) if members.is_empty() => Err(format!("the tag #{tag} has no items")),
            Some(Ok(members)) => Ok(members),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&String, &Members)> {
        self.0.iter().filter_map(|(tag, members)| Some((tag, members.as_ref().ok()?)))
    }
}

/// `None` if none of the files can be read.
fn merge(tag: &str, files: &[DataFile], findings: &mut Findings) -> Option<Vec<Step>> {
    let mut merged: Option<Vec<Step>> = None;
    for file in files {
        match id::name(tag)
            .map_err(|cause| Error::new(file.loaded.file(), cause))
            .and_then(|_| read(file))
        {
            Ok((true, steps)) => merged = Some(steps),
            Ok((false, steps)) => merged.get_or_insert_default().extend(steps),
            Err(error) => {
                findings.change(&format!("#{tag}"), format!("a tag's file is skipped: {error}"))
            }
        }
    }
    merged
}

/// Whether the file replaces those below it, and what it adds and removes.
fn read(file: &DataFile) -> Result<(bool, Vec<Step>), Error> {
    let text = file.loaded.text()?;
    let file: TagFile = text.json()?;
    let optional =
        file.optional.into_iter().map(|id| Written::Object { id, required: Some(false) });
    let added = file.values.into_iter().chain(optional).map(|entry| (entry, false));
    let step = |(entry, removes)| {
        let (id, required) = match entry {
            Written::Id(id) => (id, true),
            Written::Object { id, required } => (id, required.unwrap_or(true)),
        };
        let choice = Choice::parse(&id).map_err(|cause| text.error_near(&id, cause))?;
        Ok(Step { choice, required, removes })
    };
    let steps = added.chain(file.remove.into_iter().map(|entry| (entry, true))).map(step);
    Ok((file.replace, steps.collect::<Result<_, Error>>()?))
}

struct Resolver<'a> {
    steps: &'a BTreeMap<&'a str, Vec<Step>>,
    game: &'a Game,
    findings: &'a mut Findings,
    /// The tags being expanded, outermost first.
    open: Vec<&'a str>,
    done: Tags,
    work: usize,
}

impl<'a> Resolver<'a> {
    fn visit(&mut self, tag: &'a str) {
        if self.done.0.contains_key(tag) {
            return;
        }
        self.open.push(tag);
        let members = self.expand(tag);
        self.open.pop();
        if let Err(fault) = &members {
            self.findings.change(&format!("#{tag}"), format!("tag dropped: {fault}"));
        }
        self.done.0.insert(tag.to_owned(), members);
    }

    fn expand(&mut self, tag: &'a str) -> Result<Members, Rc<str>> {
        let mut members = Members::new();
        for step in &self.steps[tag] {
            let named = match &step.choice {
                Choice::Item(item) if item == "air" => continue,
                Choice::Item(item) if step.required || self.game.has_item(item) => {
                    vec![Rc::from(&**item)]
                }
                Choice::Tag(inner) if self.steps.contains_key(&**inner) => self.nested(inner)?,
                _ if step.removes => continue,
                Choice::Tag(inner) if step.required => {
                    let reason = "includes a tag that no pack defines, and keeps its other items";
                    self.findings.change(&format!("#{tag} (#{inner})"), reason);
                    continue;
                }
                _ => {
                    self.findings.change(
                        &format!("#{tag}"),
                        "optional entries that are not there are skipped",
                    );
                    continue;
                }
            };
            self.work += named.len();
            if self.work > MAX_MEMBERS {
                break;
            } else if step.removes {
                named.iter().for_each(|item| _ = members.remove(item));
            } else {
                members.extend(named);
            }
        }
        Ok(members)
    }

    fn nested(&mut self, tag: &'a str) -> Result<Vec<Rc<str>>, Rc<str>> {
        if let Some(start) = self.open.iter().position(|&open| open == tag) {
            return Err(format!(
                "tags form a cycle, #{} -> #{tag}",
                self.open[start..].join(" -> #")
            )
            .into());
        }
        if self.open.len() >= MAX_NESTING {
            return Err(format!("tags nest deeper than the limit of {MAX_NESTING}").into());
        }
        self.visit(tag);
        Ok(self.done.0[tag].as_ref().map_err(Rc::clone)?.iter().cloned().collect())
    }
}
