//! Verbs of robots and maps.

use super::{Outcome, Verb};
use crate::base::{ActorId, GroundId, Name, Point, Position, Ref, Result, RobotId};
use crate::content::Checker;
use crate::content::def::{Amount, List, MapDef};
use crate::economy::Economy;
use crate::robots::Gift;

impl Economy {
    /// Runs `change` with a position in `space`, or else in that of `from`. A new space's name is
    /// kept only if the change is made.
    fn at_place<T>(
        &mut self,
        (to, space): (Point, &Option<Name>),
        from: Position,
        change: impl FnOnce(&mut Self, Position) -> Result<T>,
    ) -> Result<T> {
        let newest = self.store.world.labels.newest();
        let at = self.store.world.position(Some(to), space, from)?;
        self.store.world.labels.is_busy = true;
        self.commit();
        let result = change(self, at);
        let labels = &mut self.store.world.labels;
        if result.is_err() && labels.newest() > newest {
            labels.undo_add();
        }
        labels.is_busy = false;
        self.sweep_labels();
        result
    }
}

/// Declares a verb that puts a robot somewhere.
macro_rules! placing {
    ($($(#[doc = $doc:literal])* $name:ident => $method:ident,)*) => {$(
        fields! {
            $(#[doc = $doc])*
            $name {
                /// The robot.
                robot: Ref<RobotId>,
                /// Where.
                to: Point,
            } optional {
                /// In which space; blank for the main one. Default: the one that it is in.
                space: Name,
            }
        }

        impl Verb for $name {
            fn run(&self, economy: &mut Economy) -> Result<Outcome> {
                let robot = economy.resolve(&self.robot)?;
                let from = economy.robot(robot)?.at();
                economy.at_place((self.to, &self.space), from, |economy, to| economy.$method(robot, to)).map(Into::into)
            }

            fn check(&self, cx: &mut Checker<'_>) {
                cx.point("to", Some(self.to));
            }
        }
    )*};
}

placing! {
    /// `set_down`: stands a carried robot at a new home.
    SetDown => set_down,
    /// `teleport`: stands a robot at a new home, with its cargo.
    Teleport => teleport,
    /// `drown`: drops a robot's cargo and hat, and puts it ashore, wet and out of fuel.
    Drown => drown,
    /// `report_position`: tells where the host has walked a host-driven robot to.
    ReportPosition => report_position,
}

/// Declares a verb that names only a robot.
macro_rules! naming {
    ($($(#[doc = $doc:literal])* $name:ident => $method:ident($($argument:expr)?),)*) => {$(
        fields! {
            $(#[doc = $doc])*
            $name {
                /// The robot.
                robot: Ref<RobotId>,
            }
        }

        impl Verb for $name {
            fn run(&self, economy: &mut Economy) -> Result<Outcome> {
                economy.$method(economy.resolve(&self.robot)? $(, $argument)?).map(Into::into)
            }
        }
    )*};
}

naming! {
    /// `sleep`: mutes a robot's cues.
    Sleep => set_asleep(true),
    /// `wake`: lets a robot make cues again.
    Wake => set_asleep(false),
    /// `report_arrival`: tells that a host-driven robot has reached its goal.
    ReportArrival => report_arrival(),
    /// `report_failure`: tells that a host-driven robot cannot reach its goal.
    ReportFailure => report_failure(),
}

fields! {
    /// `lift`: ends a robot's errand and carries it.
    Lift {
        /// The robot.
        robot: Ref<RobotId>,
    } optional {
        /// Who gets its item, cargo and hat.
        actor: Ref<ActorId>,
    }
}

impl Verb for Lift {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        let actor = self.actor.as_ref().map(|actor| economy.resolve(actor)).transpose()?;
        economy.lift(economy.resolve(&self.robot)?, actor).map(Into::into)
    }
}

fields! {
    /// `repair`: spends one `repair_with` and fills a robot's fuel.
    Repair {
        /// The robot.
        robot: Ref<RobotId>,
        /// Whose item is spent.
        actor: Ref<ActorId>,
    }
}

impl Verb for Repair {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        economy.repair(economy.resolve(&self.robot)?, economy.resolve(&self.actor)?).map(Into::into)
    }
}

fields! {
    /// `give`: offers a robot an item, and tells whether it was accepted.
    Give -> bool {
        /// The robot.
        robot: Ref<RobotId>,
        /// The giver.
        actor: Ref<ActorId>,
        /// The item.
        item: Amount,
    }
}

impl Verb for Give {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        let gift = economy.give(
            economy.resolve(&self.robot)?,
            economy.resolve(&self.actor)?,
            &self.item,
        )?;
        Ok(Outcome::Accepted(gift == Gift::Accepted))
    }

    fn check(&self, cx: &mut Checker<'_>) {
        cx.at("item", |cx| cx.selection(&self.item));
    }
}

fields! {
    /// `deploy`: turns an actor's item into a robot, and gives its handle.
    Deploy -> RobotId {
        /// The actor.
        actor: Ref<ActorId>,
        /// The item.
        item: Amount,
    } optional {
        /// Its home. Default: where the actor is.
        to: Point,
        /// The space of `to`, which must be the actor's.
        space: Name,
        /// A new robot's name.
        robot: Name,
    }
}

impl Verb for Deploy {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        let actor = economy.resolve(&self.actor)?;
        let from = economy.actor(actor)?.at();
        economy.at_place((self.to.unwrap_or(from.into()), &self.space), from, |economy, to| {
            Ok(Outcome::Object(
                economy.deploy(actor, &self.item, to, self.robot.as_deref())?.into(),
            ))
        })
    }

    fn check(&self, cx: &mut Checker<'_>) {
        cx.at("item", |cx| cx.selection(&self.item));
        cx.point("to", self.to);
    }
}

fields! {
    /// `set_wetness`: sets how wet a robot is.
    SetWetness {
        /// The robot.
        robot: Ref<RobotId>,
        /// From 0 to 1.
        wetness: f64,
    }
}

impl Verb for SetWetness {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        economy.set_wetness(economy.resolve(&self.robot)?, self.wetness).map(Into::into)
    }
}

fields! {
    /// `forbid`: keeps a ground stack from robots. Give `stack`, or `at` for all that lie there.
    Forbid -> Vec<GroundId> {} optional {
        /// The stack.
        stack: GroundId,
        /// A place.
        at: Point,
        /// The space of `at`.
        space: Name,
        /// `false` lets robots have it again. Default `true`.
        forbidden: bool,
    }
}

impl Forbid {
    pub(super) fn stacks(&self, economy: &Economy) -> Result<Vec<GroundId>> {
        let at = match (self.stack, self.at) {
            (Some(stack), None) => return Ok(vec![stack]),
            (None, Some(at)) => Position::new(at)?,
            _ => return Err(crate::base::Error::invalid("give one of `stack` and `at`")),
        };
        let here = economy
            .known_space(&self.space)
            .into_iter()
            .flat_map(|space| economy.ground_near(at.in_space(space), 0.01));
        Ok(here.map(|ground| ground.id()).collect())
    }
}

impl Verb for Forbid {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        let stacks = self.stacks(economy)?;
        stacks
            .iter()
            .try_for_each(|stack| economy.set_forbidden(*stack, self.forbidden.unwrap_or(true)))?;
        Ok(Outcome::Objects(stacks.into_iter().map(Into::into).collect()))
    }
}

fields! {
    /// `set_cell`: builds or removes a wall.
    SetCell {
        /// A position in the cell.
        at: Point,
        /// Whether it is a wall.
        blocked: bool,
    } optional {
        /// The map's space.
        space: Name,
    }
}

impl Verb for SetCell {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        let set = |economy: &mut Economy, at| economy.set_cell(at, self.blocked);
        economy.at_place((self.at, &self.space), Position::default(), set).map(Into::into)
    }
}

fields! {
    /// `set_map`: gives a space a map, or takes it away.
    SetMap {} optional {
        /// `.`, `G` and `S` are floor. Without any, the space is open ground.
        rows: List<String>,
        /// The space.
        space: Name,
    }
}

impl Verb for SetMap {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        match (&self.rows, economy.known_space(&self.space)) {
            (Some(_), _) => economy.load_map(&MapDef {
                file: None,
                rows: self.rows.clone(),
                space: self.space.clone(),
            }),
            (None, space) => space.map_or(Ok(()), |space| economy.set_map(space, None)),
        }
        .map(Into::into)
    }
}
