//! What any object may have beside its own state: a name, a user number, vars and containers.

use rustc_hash::FxHashMap;

use super::{Change, EventKind, Topic, Undo, World};
use crate::base::{
    Cause, ContainerId, Data, Error, Handle, Name, ObjectId, ObjectKind, Position, Result, Space,
    Team, Value, fold,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Details {
    pub name: Option<Name>,
    pub user: u64,
    pub vars: Data,
    /// An actor's or a bench's own containers, sorted by name.
    pub parts: Vec<(Name, ContainerId)>,
}

static NONE: Details = Details { name: None, user: 0, vars: Data::new(), parts: Vec::new() };

/// Objects without any details take no room here.
#[derive(Clone, Debug, Default)]
pub(crate) struct Directory {
    details: FxHashMap<ObjectId, Details>,
    names: [FxHashMap<Name, ObjectId>; 8],
}

impl Directory {
    pub fn of(&self, id: impl Into<ObjectId>) -> &Details {
        self.details.get(&id.into()).unwrap_or(&NONE)
    }

    pub fn iter(&self) -> impl Iterator<Item = (ObjectId, &Details)> {
        self.details.iter().map(|(id, details)| (*id, details))
    }

    pub fn get<H: Handle>(&self, name: &str) -> Option<H> {
        self.names[H::KIND as usize].get(&*fold(name)).map(|id| H::wrap(*id))
    }

    pub fn is_taken(&self, kind: ObjectKind, name: &Name) -> bool {
        self.names[kind as usize].contains_key(name)
    }

    /// The object of that name, or an error with the nearest one.
    pub fn find<H: Handle>(&self, name: &str) -> Result<H> {
        self.get(name).ok_or_else(|| {
            Error::unknown(
                H::KIND.name_kind(),
                name,
                self.named(H::KIND).map(|(name, _)| name.as_str()),
            )
        })
    }

    /// In no order that the caller may depend on.
    pub fn named(&self, kind: ObjectKind) -> impl Iterator<Item = (&Name, ObjectId)> {
        self.names[kind as usize].iter().map(|(name, id)| (name, *id))
    }

    pub fn part(&self, owner: impl Into<ObjectId>, name: &str) -> Option<ContainerId> {
        self.folded_part(owner.into(), &fold(name))
    }

    /// Like `part`, for text that is already a name.
    #[inline]
    pub fn folded_part(&self, owner: ObjectId, name: &str) -> Option<ContainerId> {
        self.of(owner).parts.iter().find(|(own, _)| own.as_str() == name).map(|(_, id)| *id)
    }

    /// Its name, or failing that its handle, for messages.
    pub fn label(&self, id: impl Into<ObjectId>) -> Name {
        let id = id.into();
        self.of(id).name.clone().unwrap_or_else(|| id.to_string().into())
    }

    pub fn replace(&mut self, id: ObjectId, new: Details) -> Details {
        let names = &mut self.names[id.kind() as usize];
        let old = self.details.remove(&id).unwrap_or_default();
        if let Some(name) = &old.name {
            names.remove(name);
        }
        if let Some(name) = &new.name {
            names.insert(name.clone(), id);
        }
        if new != NONE {
            self.details.insert(id, new);
        }
        old
    }
}

impl World {
    pub fn edit_details(&mut self, id: impl Into<ObjectId>, edit: impl FnOnce(&mut Details)) {
        let id = id.into();
        let mut details = self.directory.of(id).clone();
        edit(&mut details);
        self.set_details(id, details);
    }

    fn set_details(&mut self, id: ObjectId, details: Details) {
        if details != *self.directory.of(id) {
            let old = self.directory.replace(id, details);
            self.undo.push(Undo::Details(id, Box::new(old)));
        }
    }

    #[inline]
    pub fn forget_details(&mut self, id: ObjectId) {
        if self.directory.details.contains_key(&id) {
            self.edit_details(id, |details| *details = Details::default());
        }
    }

    /// Gives an object whichever of a name and a user number are given.
    pub fn describe(
        &mut self,
        id: impl Into<ObjectId>,
        name: &Option<Name>,
        user: Option<u64>,
    ) -> Result<()> {
        let id = id.into();
        if let Some(name) = name {
            crate::content::Checker::strict(&self.content, |cx| cx.object_name(name))?;
            if self.directory.names[id.kind() as usize].get(name).is_some_and(|other| *other != id)
            {
                return Err(
                    Cause::NameTaken { kind: id.kind().name_kind(), name: name.clone() }.into()
                );
            }
        }
        self.edit_details(id, |details| {
            details.name = name.clone().or(details.name.take());
            details.user = user.unwrap_or(details.user);
        });
        Ok(())
    }

    /// Announces a new object. Its `Created` event comes before any other of its own.
    pub fn created(&mut self, id: impl Into<ObjectId>) {
        self.emit(Topic::Objects, id, || EventKind::Created);
    }

    pub fn configured(&mut self, id: impl Into<ObjectId>) {
        self.emit(Topic::Objects, id, || EventKind::Configured);
    }

    /// Forgets the details of an object that is gone, and tells the host and the other parts.
    pub fn destroyed(&mut self, id: impl Into<ObjectId>, at: Position) {
        let id = id.into();
        let user = self.directory.of(id).user;
        self.forget_details(id);
        self.emit(Topic::Objects, id, || EventKind::Destroyed { user });
        self.changes.push(Change::Destroyed(id, at));
    }

    /// The vars of an object, or of the economy.
    pub fn vars(&self, owner: Option<ObjectId>) -> &Data {
        owner.map_or(&self.vars, |id| &self.directory.of(id).vars)
    }

    pub fn set_var(
        &mut self,
        owner: Option<ObjectId>,
        key: &str,
        value: Option<Value>,
    ) -> Result<()> {
        value.as_ref().map_or(Ok(()), Value::check)?;
        let set = |vars: &mut Data| match value.clone() {
            Some(value) => vars.insert(key.into(), value),
            None => vars.remove(key),
        };
        match owner {
            Some(id) => self.edit_details(id, |details| drop(set(&mut details.vars))),
            None => self.undo.push(Undo::Var(key.into(), set(&mut self.vars).map(Box::new))),
        }
        self.events.push(Topic::Objects, self.now, owner, || EventKind::VarChanged {
            key: key.into(),
            value,
        });
        self.changes.push(Change::Var(owner));
        Ok(())
    }

    /// The number of a space's or team's name, which is given out on first use. Blank is 0.
    fn intern(&mut self, name: &Name) -> u32 {
        if let Some(number) = self.label_number(name) {
            return number;
        }
        self.undo.push(Undo::Label);
        self.labels.add(name)
    }

    pub fn label_number(&self, name: &Name) -> Option<u32> {
        self.labels.number(name)
    }

    /// The name behind a space's or team's number; none for 0.
    pub fn label(&self, number: u32) -> Option<&Name> {
        self.labels.name(number)
    }

    pub fn space(&mut self, name: &Name) -> Space {
        Space(self.intern(name))
    }

    /// The team of that name, or `current` if none is given.
    pub fn team(&mut self, name: &Option<Name>, current: Team) -> Team {
        name.as_ref().map_or(current, |name| Team(self.intern(name)))
    }

    /// `current`, with whichever of coordinates and a space are given.
    pub fn position(
        &mut self,
        at: Option<crate::base::Point>,
        space: &Option<Name>,
        current: Position,
    ) -> Result<Position> {
        let position = at.map_or(Ok(current), Position::new)?;
        Ok(position.in_space(space.as_ref().map_or(current.space, |name| self.space(name))))
    }

    /// Refuses a position whose space has no name here.
    pub fn check_position(&self, at: Position) -> Result<()> {
        if !self.labels.knows(at.space.0) {
            return Err(Error::invalid("that space is another economy's, or was forgotten"));
        }
        Ok(())
    }
}
