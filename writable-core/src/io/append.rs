//! Copying strings of irregular length.
//!
//! `memcpy` branches on the length in many steps, which real data makes unpredictable. Four moves
//! that may overlap cover a whole range of lengths with no branch.

#[inline]
pub(crate) fn append(out: &mut Vec<u8>, bytes: &[u8]) {
    let spare = out.capacity() - out.len();
    match bytes.len() {
        4..=16 if spare >= 16 => append_short::<4, 16>(out, bytes),
        17..=64 if spare >= 64 => append_short::<16, 64>(out, bytes),
        _ => out.extend_from_slice(bytes),
    }
}

/// `room` is as long as `bytes`.
#[inline(always)]
pub(super) fn copy(room: &mut [u8], bytes: &[u8]) {
    match bytes.len() {
        4..=16 => in_four_moves::<4>(room, bytes),
        17..=64 => in_four_moves::<16>(room, bytes),
        _ => room.copy_from_slice(bytes),
    }
}

/// `ROOM` is four moves.
#[inline(always)]
fn append_short<const MOVE: usize, const ROOM: usize>(out: &mut Vec<u8>, bytes: &[u8]) {
    let start = out.len();
    out.extend_from_slice(&[0; ROOM]);
    in_four_moves::<MOVE>(&mut out[start..][..bytes.len()], bytes);
    out.truncate(start + bytes.len());
}

/// `bytes` are from one to four moves long.
#[inline(always)]
fn in_four_moves<const MOVE: usize>(room: &mut [u8], bytes: &[u8]) {
    for step in 0..4 {
        let at = (step * MOVE).min(bytes.len() - MOVE);
        room[at..at + MOVE].copy_from_slice(&bytes[at..at + MOVE]);
    }
}

#[cfg(test)]
mod tests {
    use super::append;

    #[test]
    fn appends_every_length_and_grows_only_if_it_must() {
        let bytes: Vec<u8> = (1..=100).collect();
        for (length, spare) in (0..=100).flat_map(|length| (0..=100).map(move |s| (length, s))) {
            let mut out = Vec::with_capacity(1 + spare);
            out.push(0xff);
            let capacity = out.capacity();
            append(&mut out, &bytes[..length]);
            assert_eq!(out, [&[0xff], &bytes[..length]].concat());
            assert!(length > spare || out.capacity() == capacity);
        }
    }
}
