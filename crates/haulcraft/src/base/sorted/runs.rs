//! Going through a list of lists. `Iterator::flatten` does the same in much more compiled code.

/// The rest of `front`, each list of `middle`, and the rest of `back`.
#[derive(Clone)]
pub(crate) struct Runs<M, I> {
    pub(super) front: I,
    pub(super) middle: M,
    pub(super) back: I,
}

impl<M, I: Default> Runs<M, I> {
    pub(super) fn new(middle: M) -> Self {
        Self { front: I::default(), middle, back: I::default() }
    }
}

impl<M: Iterator<Item: IntoIterator<IntoIter = I>>, I: Iterator> Iterator for Runs<M, I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        loop {
            if let Some(entry) = self.front.next() {
                return Some(entry);
            }
            match self.middle.next() {
                Some(run) => self.front = run.into_iter(),
                None => return self.back.next(),
            }
        }
    }
}

impl<M, I> DoubleEndedIterator for Runs<M, I>
where
    M: DoubleEndedIterator<Item: IntoIterator<IntoIter = I>>,
    I: DoubleEndedIterator,
{
    fn next_back(&mut self) -> Option<I::Item> {
        loop {
            if let Some(entry) = self.back.next_back() {
                return Some(entry);
            }
            match self.middle.next_back() {
                Some(run) => self.back = run.into_iter(),
                None => return self.front.next_back(),
            }
        }
    }
}
