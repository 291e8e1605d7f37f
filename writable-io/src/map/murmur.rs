//! The hash of Hadoop's Bloom filters.

/// Hadoop's `MurmurHash`: 32-bit MurmurHash2, but for the last one to three bytes, which it takes
/// as signed and in the opposite order.
// Exported only to be tested against Hadoop's vectors.
#[doc(hidden)]
pub fn murmur_hash(bytes: &[u8], seed: i32) -> i32 {
    const MIX: u32 = 0x5bd1_e995;
    let (words, tail) = bytes.as_chunks();
    let mut hash = seed as u32 ^ bytes.len() as u32;
    for &word in words {
        let word = u32::from_le_bytes(word).wrapping_mul(MIX);
        hash = hash.wrapping_mul(MIX) ^ (word ^ (word >> 24)).wrapping_mul(MIX);
    }
    if !tail.is_empty() {
        hash ^= tail.iter().fold(0, |bits, &byte| (bits << 8) ^ byte as i8 as u32);
        hash = hash.wrapping_mul(MIX);
    }
    hash = (hash ^ (hash >> 13)).wrapping_mul(MIX);
    (hash ^ (hash >> 15)) as i32
}
