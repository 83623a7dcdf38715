//! Finding the end of a long JSON value, 64 bytes at a time. Bit `n` of each mask stands for byte `n` of a block.

const BLOCK: usize = 64;

/// The position after the quote that ends a string. `at` is just after the opening quote.
pub(super) fn end_of_string(bytes: &[u8], at: usize) -> Option<usize> {
    let mut escapes = Escapes::default();
    find_in_blocks(bytes, at, |block| {
        let quotes = equal_to(block, b'"') & !escapes.next(equal_to(block, b'\\'));
        (quotes != 0).then(|| quotes.trailing_zeros())
    })
}

/// The position after the bracket that ends a list or a mapping. `at` is just after the opening bracket.
pub(super) fn end_of_collection(bytes: &[u8], at: usize) -> Option<usize> {
    let (mut escapes, mut was_in_string, mut depth) = (Escapes::default(), 0, 1);
    find_in_blocks(bytes, at, |block| {
        let quotes = equal_to(block, b'"') & !escapes.next(equal_to(block, b'\\'));
        let in_string = after_odd_count(quotes) ^ was_in_string;
        was_in_string = (in_string >> 63).wrapping_neg();
        let (opening, closing) = (brackets(block, b'{') & !in_string, brackets(block, b'}') & !in_string);
        if closing.count_ones() >= depth {
            let (mut rest, mut closed) = (closing, 0);
            while rest != 0 {
                let earlier = (rest - 1) & !rest;
                closed += 1;
                if closed == depth + (opening & earlier).count_ones() {
                    return Some(rest.trailing_zeros());
                }
                rest &= rest - 1;
            }
        }
        depth = depth.saturating_add(opening.count_ones()) - closing.count_ones();
        None
    })
}

/// The position after the first byte that `find` names. The last block is filled up with zeros.
#[inline(always)]
fn find_in_blocks(bytes: &[u8], mut at: usize, mut find: impl FnMut(&[u8; BLOCK]) -> Option<u32>) -> Option<usize> {
    let mut padded;
    loop {
        let rest = bytes.get(at..)?;
        let block = match rest.first_chunk() {
            Some(block) => block,
            None => {
                padded = [0; BLOCK];
                padded.get_mut(..rest.len())?.copy_from_slice(rest);
                &padded
            }
        };
        if let Some(offset) = find(block) {
            return Some(at + offset as usize + 1);
        }
        at += BLOCK;
    }
}

/// Follows backslashes from block to block.
#[derive(Default)]
struct Escapes {
    /// 1 if the last block ended in a backslash that escapes the next byte.
    pending: u64,
}

impl Escapes {
    /// The bytes of the next block that a backslash escapes.
    #[inline(always)]
    fn next(&mut self, backslashes: u64) -> u64 {
        let mut escaping = backslashes & !self.pending;
        // Of two backslashes in a row, the second is escaped, and so escapes nothing.
        while let doubled @ 1.. = escaping & (escaping << 1) {
            escaping ^= doubled & doubled.wrapping_neg();
        }
        (escaping << 1) | std::mem::replace(&mut self.pending, escaping >> 63)
    }
}

/// The bytes at or before which an odd number of bits is set.
#[inline(always)]
fn after_odd_count(bits: u64) -> u64 {
    [1, 2, 4, 8, 16, 32].into_iter().fold(bits, |bits, shift| bits ^ (bits << shift))
}

#[inline(always)]
fn equal_to(block: &[u8; BLOCK], wanted: u8) -> u64 {
    matching(block, 0, wanted)
}

/// The bytes that are this curly bracket or its square one. The two differ in one bit.
#[inline(always)]
fn brackets(block: &[u8; BLOCK], curly: u8) -> u64 {
    matching(block, b'{' ^ b'[', curly)
}

/// The bytes that equal `wanted` once the `ignored` bits are set.
#[cfg(target_feature = "simd128")]
#[inline(always)]
fn matching(block: &[u8; BLOCK], ignored: u8, wanted: u8) -> u64 {
    use std::arch::wasm32::{u8x16_bitmask, u8x16_eq, u8x16_splat, v128_or};

    let vectors: [_; 4] = bytemuck::cast(*block);
    let [a, b, c, d] =
        vectors.map(|bytes| u8x16_bitmask(u8x16_eq(v128_or(bytes, u8x16_splat(ignored)), u8x16_splat(wanted))));
    u64::from(u32::from(a) | (u32::from(b) << 16)) | (u64::from(u32::from(c) | (u32::from(d) << 16)) << 32)
}

/// The bytes that equal `wanted` once the `ignored` bits are set, found in words of eight.
#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
fn matching(block: &[u8; BLOCK], ignored: u8, wanted: u8) -> u64 {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    const LOW_BITS: u64 = ONES * 0x7f;
    /// A product with this has the lowest bit of each byte in its top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    block.as_chunks::<8>().0.iter().rev().fold(0, |mask, word| {
        let differences = (u64::from_le_bytes(*word) | (ONES * u64::from(ignored))) ^ (ONES * u64::from(wanted));
        let zero_bytes = !(((differences & LOW_BITS) + LOW_BITS) | differences | LOW_BITS) >> 7;
        (mask << 8) | (zero_bytes.wrapping_mul(GATHER) >> 56)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_brackets_are_followed_across_the_edge_of_a_block() {
        for padding in 0..2 * BLOCK {
            for backslashes in 0..5 {
                let string = format!(r#""{}{}\"]}}""#, "x".repeat(padding), r"\\".repeat(backslashes));
                let list = format!(r#"[{{"a":[{string}]}},"\\",[]]"#);
                let followed = |value: &str| format!(r#"{value},"]",[]]"#).into_bytes();
                assert_eq!(end_of_string(&followed(&string), 1), Some(string.len()), "{string}");
                assert_eq!(end_of_collection(&followed(&list), 1), Some(list.len()), "{list}");
                assert_eq!(end_of_collection(&list.as_bytes()[..list.len() - 1], 1), None, "{list}");
            }
        }
    }
}
