/// `list.push(make())`, for large values in hot logs. A plain `push` builds its value on the stack
/// and copies it, which stalls the processor; with room known to be there, it is built in place.
#[inline(always)]
pub(crate) fn append<T>(list: &mut Vec<T>, make: impl FnOnce() -> T) {
    #[cold]
    #[inline(never)]
    fn grow<T>(list: &mut Vec<T>, value: T) {
        list.push(value);
    }

    if list.len() == list.capacity() { grow(list, make()) } else { list.push(make()) }
}
