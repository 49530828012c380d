//! The rules of every way into a container, and how many items they let through.

use super::layout::Layout;
use super::{ContainerView, Store};
use crate::base::{Cause, ContainerId, Error, Fixed, Result, SeamError, Stack, limits};

/// A host's own rule on what enters the containers that list its name in `rules`.
///
/// Like every seam, it may depend only on its arguments. It must not call
/// [`room_for`](ContainerView::room_for), which would ask it again.
pub trait ContainerRule: Send + Sync {
    /// How many more like `stack` may enter. 0 refuses with `not_accepted`, and fewer than are
    /// coming with `over_limit`; `u64::MAX` has no objection.
    ///
    /// # Errors
    /// The call that asked is refused with `seam_failed`.
    fn allows(&self, container: ContainerView<'_>, stack: &Stack) -> Result<u64, SeamError>;
}

impl<F> ContainerRule for F
where
    F: Fn(ContainerView<'_>, &Stack) -> Result<u64, SeamError> + Send + Sync,
{
    fn allows(&self, container: ContainerView<'_>, stack: &Stack) -> Result<u64, SeamError> {
        self(container, stack)
    }
}

impl Store {
    /// How many the filters and the host's rules let in.
    #[inline]
    fn filter_room(&self, id: ContainerId, stack: &Stack) -> Result<u64> {
        let content = &self.world.content;
        if content[stack.item].container.is_some() || stack.contents().is_some() {
            self.check_nesting(id, stack)?;
        }
        let spec = &self.open(id)?.spec;
        if !spec.accepts(content, stack) {
            return Ok(0);
        }
        spec.rules.iter().try_fold(u64::MAX, |allowed, name| {
            let answer = self.rules.named(name)?.allows(ContainerView::new(self, id), stack);
            Ok(allowed.min(answer.map_err(|error| Error::seam(name, error))?))
        })
    }

    /// Refuses what may not enter at any count, and says how many the host's rules let in.
    pub(super) fn check_filters(&self, id: ContainerId, stack: &Stack) -> Result<u64> {
        match self.filter_room(id, stack)? {
            0 => {
                let item = self.world.content[stack.item].name.clone();
                Err(Cause::NotAccepted { container: self.label(id), item }.into())
            }
            allowed => Ok(allowed),
        }
    }

    pub(super) fn check_nesting(&self, id: ContainerId, stack: &Stack) -> Result<()> {
        let item = || self.world.content[stack.item].name.clone();
        self.containers.find(id)?;
        if self.outward(id).any(|around| Some(around) == stack.contents()) {
            return Err(Cause::Cycle { item: item() }.into());
        }
        if self.outward(id).count() + self.height(stack) > limits::NESTING {
            return Err(Cause::TooDeep { item: item() }.into());
        }
        Ok(())
    }

    /// How many containers deep the item is, itself included.
    fn height(&self, stack: &Stack) -> usize {
        match stack.contents().and_then(|id| self.containers.get(id)) {
            Some(inside) => {
                1 + inside.slots.iter().map(|(_, stack)| self.height(&stack)).max().unwrap_or(0)
            }
            None => usize::from(self.world.content[stack.item].container.is_some()),
        }
    }

    /// How many like `stack` the caps let in once `before` is in.
    #[inline]
    fn limit_room(&self, id: ContainerId, stack: &Stack, before: &[Stack]) -> u64 {
        let (content, container) = (&self.world.content, &self.containers[id]);
        let caps = container.spec.limits.iter().filter(|cap| cap.matches(content, stack));
        let left = caps.map(|cap| {
            let coming =
                before.iter().filter(|other| cap.matches(content, other)).map(|other| other.count);
            coming.fold(
                cap.count.saturating_sub(container.slots.count(content, cap)),
                u64::saturating_sub,
            )
        });
        left.min().unwrap_or(u64::MAX)
    }

    /// The tightest container from `id` outward, and the weight that it can still take. `within`
    /// and those around it are passed over: the items come from inside them.
    #[inline]
    fn spare_weight(&self, id: ContainerId, within: Option<ContainerId>) -> (u64, ContainerId) {
        let spare = |id: ContainerId| {
            (self.containers[id].spec.max_weight.saturating_sub(self.containers[id].weight), id)
        };
        let judged = self.outward(id).take_while(|around| Some(*around) != within);
        judged.map(spare).min_by_key(|(spare, _)| *spare).unwrap_or((u64::MAX, id))
    }

    /// How many of `stack` the weight limits let in once `before` more weight is in.
    #[inline]
    fn weight_room(
        &self,
        id: ContainerId,
        stack: &Stack,
        before: u64,
        within: Option<ContainerId>,
    ) -> u64 {
        let unit = self.unit_weight(stack);
        if unit == 0 {
            return u64::MAX;
        }
        self.spare_weight(id, within).0.saturating_sub(before) / unit
    }

    fn total_weight(&self, stacks: &[Stack]) -> u64 {
        stacks.iter().fold(0, |sum, stack| sum.saturating_add(self.weight_of(stack)))
    }

    /// How many like `stack` the slots take once `before` is in. No two of `before` may be alike.
    pub(super) fn slot_room(&self, id: ContainerId, stack: &Stack, before: &[Stack]) -> u64 {
        let (content, container) = (&self.world.content, &self.containers[id]);
        let (spec, slots) = (&container.spec, &container.slots);
        let full = |stack: &Stack| content[stack.item].stack;
        let needs = |other: &Stack| {
            other
                .count
                .saturating_sub(slots.top_up_room(other, full(other)))
                .div_ceil(full(other).into())
        };
        let others = before.iter().filter(|other| !other.stacks_with(stack));
        let vacant = if spec.is_uniform() {
            others
                .map(needs)
                .fold(u64::from(spec.slots.saturating_sub(slots.occupied())), u64::saturating_sub)
        } else {
            let mut layout = Layout::of(content, spec, slots);
            for other in others {
                layout.take_many(content, spec, other, needs(other));
            }
            layout.take_many(content, spec, stack, u64::MAX)
        };
        let coming =
            before.iter().filter(|other| other.stacks_with(stack)).map(|other| other.count);
        coming.fold(
            slots.top_up_room(stack, full(stack)) + vacant * u64::from(full(stack)),
            u64::saturating_sub,
        )
    }

    /// How many like `stack` would enter once `before`, no two of which are alike, is in.
    /// The error is that of a filter or a seam.
    pub fn room(&self, id: ContainerId, stack: &Stack, before: &[Stack]) -> Result<u64> {
        let alike = |other: &Stack| other.item == stack.item && other.extra.is_none();
        if alike(stack)
            && before.iter().all(alike)
            && let Some(room) = self.plain_room(id, stack.item)
        {
            return Ok(before.iter().map(Stack::count).fold(room, u64::saturating_sub));
        }
        let coming =
            before.iter().filter(|other| other.item == stack.item).map(|other| other.count);
        Ok((coming.fold(self.check_filters(id, stack)?, u64::saturating_sub))
            .min(self.limit_room(id, stack, before))
            .min(self.weight_room(id, stack, self.total_weight(before), None))
            .min(self.slot_room(id, stack, before)))
    }

    /// How many of `stack` every rule but the slots lets in.
    #[inline]
    pub(super) fn allowance(
        &self,
        id: ContainerId,
        stack: &Stack,
        within: Option<ContainerId>,
    ) -> Result<u64> {
        let allowed = self.filter_room(id, stack)?;
        Ok(allowed.min(self.limit_room(id, stack, &[])).min(self.weight_room(id, stack, 0, within)))
    }

    /// Refuses stacks that are to enter together by the first rule, in the order of the rules,
    /// that any of them breaks. The slots are not judged.
    pub(super) fn check_rules(
        &self,
        id: ContainerId,
        stacks: &[Stack],
        within: Option<ContainerId>,
    ) -> Result<()> {
        // Nesting is checked first. A target inside one of these stacks is in hand with it, and the
        // later checks would mistake that for escrow.
        let mut nested = stacks.iter().filter(|stack| stack.contents().is_some());
        nested.try_for_each(|stack| self.check_nesting(id, stack))?;
        stacks.iter().try_for_each(|stack| self.check_filters(id, stack).map(drop))?;
        self.check_limits(id, stacks)?;
        let mut before = 0_u64;
        for stack in stacks {
            let available = self.weight_room(id, stack, before, within);
            if stack.count > available {
                let (spare, tightest) = self.spare_weight(id, within);
                return Err(self.too_heavy(
                    tightest,
                    stack,
                    available,
                    self.total_weight(stacks).saturating_sub(spare),
                ));
            }
            before = before.saturating_add(self.weight_of(stack));
        }
        Ok(())
    }

    pub(super) fn check_limits(&self, id: ContainerId, stacks: &[Stack]) -> Result<()> {
        let (content, container) = (&self.world.content, self.containers.find(id)?);
        let held = |cap| container.slots.count(content, cap);
        let caps = container.spec.limits.iter();
        let mut caps: Vec<_> = caps.map(|cap| (cap, cap.count.saturating_sub(held(cap)))).collect();
        for stack in stacks {
            let mut available = self.check_filters(id, stack)?;
            for (_, left) in caps.iter_mut().filter(|(cap, _)| cap.matches(content, stack)) {
                available = available.min(*left);
                *left = left.saturating_sub(stack.count);
            }
            if stack.count > available {
                let (container, item) = (self.label(id), content[stack.item].name.clone());
                let wanted = stack.count;
                return Err(Cause::OverLimit { container, item, wanted, available }.into());
            }
        }
        Ok(())
    }

    pub(super) fn too_heavy(
        &self,
        id: ContainerId,
        stack: &Stack,
        available: u64,
        over_by: u64,
    ) -> Error {
        let item = self.world.content[stack.item].name.clone();
        let over_by = Fixed::from_millionths(i64::try_from(over_by).unwrap_or(i64::MAX));
        Cause::TooHeavy { container: self.label(id), item, wanted: stack.count, available, over_by }
            .into()
    }

    pub(super) fn no_space(&self, id: ContainerId, stack: &Stack, available: u64) -> Error {
        let item = self.world.content[stack.item].name.clone();
        Cause::NoSpace { container: self.label(id), item, wanted: stack.count, available }.into()
    }

    /// Like `no_space`, for one of several stacks that enter together: `earlier` came before it, and
    /// took room that the container seems to have.
    pub(super) fn no_space_after<'a>(
        &self,
        id: ContainerId,
        earlier: impl Iterator<Item = &'a Stack>,
        stack: &Stack,
        available: u64,
    ) -> Error {
        let (mut same, mut others) = (0_u64, 0_u64);
        for other in earlier {
            let sum = if other.item == stack.item { &mut same } else { &mut others };
            *sum = sum.saturating_add(other.count);
        }
        let all = stack.with_count(stack.count.saturating_add(same));
        let error = self.no_space(id, &all, available.saturating_add(same));
        let wording = match others {
            0 => return error,
            1 => format!("{}, beside the other item that must fit", error.cause()),
            _ => format!("{}, beside the {others} other items that must fit", error.cause()),
        };
        error.worded(wording)
    }

    /// Like `no_space`, where one slot lacks the room, whatever the others have.
    pub(super) fn no_space_at(
        &self,
        id: ContainerId,
        slot: u32,
        stack: &Stack,
        room: u64,
    ) -> Error {
        let error = self.no_space(id, stack, room);
        let wording = format!("slot {slot} of {}", error.cause());
        error.worded(wording)
    }

    /// Why not all of `stack`, which is inside the container `within`, would enter.
    pub(super) fn refusal_within(
        &self,
        id: ContainerId,
        stack: &Stack,
        within: Option<ContainerId>,
    ) -> Error {
        let broken = self.check_rules(id, std::slice::from_ref(stack), within).err();
        broken.unwrap_or_else(|| self.no_space(id, stack, self.slot_room(id, stack, &[])))
    }

    /// The innermost container that both are in or are. Moving between them adds no weight to it.
    pub(super) fn common(&self, a: ContainerId, b: ContainerId) -> Option<ContainerId> {
        self.outward(a).find(|around| self.outward(b).any(|other| other == *around))
    }
}
