//! How much memory a save may take, judged from its text before any of it is parsed.

use crate::base::limits;

/// More bytes than reading and loading this JSON takes. Any part of a text can be judged alone.
///
/// Only its punctuation tells what a text holds, so each mark is priced as the dearest thing that
/// it can begin, in every copy that a load makes.
pub(super) fn of(json: &[u8]) -> u64 {
    let price = |byte: &u8| match byte {
        b'{' => 2_400,
        b'[' | b',' => 1_100,
        _ => PER_BYTE,
    };
    json.iter().map(price).sum()
}

/// The least that a byte of JSON is priced at.
pub(super) const PER_BYTE: u64 = 6;

/// What a file of that many bytes may take, unless the host says otherwise. It is more than the
/// dearest mark for each byte, so only a file that is packed can be over it.
pub(super) fn allowed(file: usize) -> u64 {
    (file as u64).saturating_mul(limits::SAVE_MEMORY_PER_BYTE).max(limits::SAVE_MEMORY)
}
