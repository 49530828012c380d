//! Recording commands, and running them again to find where two runs part.
//!
//! ```
//! use haulcraft::command::Add;
//! use haulcraft::replay::{Recorder, Recording};
//! use haulcraft::defs::{ContentDef, ItemDef};
//! use haulcraft::{Container, Economy};
//!
//! let content = ContentDef::new().item("ore", ItemDef::new()).build()?;
//! let mut economy = Economy::new(content.clone());
//! economy.spawn_container(Container::named("chest"))?;
//!
//! let mut recorder = Recorder::start(&economy);
//! recorder.execute(&mut economy, &Add::new("chest", "5 ore").into())?;
//! recorder.advance(&mut economy, 60);
//! let text = recorder.finish(&economy).to_text();
//!
//! let mut again = Economy::new(content);
//! Recording::read(text.as_bytes())?.replay(&mut again)?;
//! assert_eq!(again.hash(), economy.hash());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod recorder;
mod text;

use serde::{Deserialize, Serialize};

pub use self::error::{Divergence, ReplayError};
pub use self::recorder::Recorder;
use crate::base::{ActorId, SortedMap, SortedSet, Ticks};
use crate::command::Command;
use crate::economy::Economy;
use crate::save::Save;

/// A save to start from, the commands and waits that followed, and hashes along the way.
#[derive(Clone, Debug)]
pub struct Recording {
    /// The content's fingerprint, in hex.
    content: String,
    start: Save,
    entries: Vec<Record>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Record {
    Execute {
        tick: Ticks,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        sender: Option<ActorId>,
        command: Box<Command>,
    },
    /// Even 0 counts: woken work settles.
    Advance(Ticks),
    Check {
        tick: Ticks,
        parts: Parts,
    },
}

/// The hash of each part of the state, in hex.
type Parts = SortedMap<String, String>;

fn parts(economy: &Economy) -> Parts {
    let hashes = economy.part_hashes().into_iter();
    hashes.map(|(part, hash)| (part.into(), format!("{hash:016x}"))).collect()
}

fn fingerprint(economy: &Economy) -> String {
    format!("{:016x}", economy.content().fingerprint())
}

impl Recording {
    /// The state that it starts from.
    pub fn start(&self) -> &Save {
        &self.start
    }

    /// Each command, with its tick and, if it was a client's, its sender.
    pub fn commands(&self) -> impl Iterator<Item = (Ticks, Option<ActorId>, &Command)> {
        self.entries.iter().filter_map(|entry| match entry {
            Record::Execute { tick, sender, command } => Some((*tick, *sender, &**command)),
            _ => None,
        })
    }

    /// How many times it compares the state.
    pub fn checks(&self) -> usize {
        self.entries.iter().filter(|entry| matches!(entry, Record::Check { .. })).count()
    }

    /// Loads the start into `economy`, which brings the content and the seams, and runs it all
    /// again. Authorities are not asked: only commands that they allowed were recorded.
    ///
    /// # Errors
    /// Other content, or a start that cannot be loaded, and then nothing has changed. Otherwise
    /// the first [`Divergence`], at which `economy` is left for a closer look.
    pub fn replay(&self, economy: &mut Economy) -> Result<(), ReplayError> {
        let found = fingerprint(economy);
        if found != self.content {
            return Err(ReplayError::OtherContent { recorded: self.content.clone(), found });
        }
        economy.load(&self.start)?;
        let (mut agreed, mut after) = (None, None);
        for (index, entry) in self.entries.iter().enumerate() {
            let (parts, refusal) = match entry {
                Record::Advance(ticks) => {
                    economy.advance(*ticks);
                    if *ticks > 0 {
                        after = None;
                    }
                    continue;
                }
                Record::Execute { command, .. } => {
                    after = Some(command.word());
                    let Err(refusal) = economy.execute(command) else { continue };
                    (Vec::new(), Some(refusal))
                }
                Record::Check { parts, .. } => match differing(parts, &self::parts(economy)) {
                    none if none.is_empty() => {
                        (agreed, after) = (Some(economy.now()), None);
                        continue;
                    }
                    some => (some, None),
                },
            };
            let (tick, line) = (economy.now(), text::line_of(index));
            let divergence = Divergence { tick, agreed, parts, after, refusal, line };
            return Err(ReplayError::Diverged(Box::new(divergence)));
        }
        Ok(())
    }
}

fn differing(recorded: &Parts, found: &Parts) -> Vec<String> {
    let names: SortedSet<_> = recorded.keys().chain(found.keys()).collect();
    names.into_iter().filter(|name| recorded.get(*name) != found.get(*name)).cloned().collect()
}
