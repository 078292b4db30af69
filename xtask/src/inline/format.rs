//! The text form of a wasm module. This file is also compiled to wasm, to read it in a browser.
//!
//! Base64 hides repeats from gzip, and so costs a third more. Here a byte always has one spelling:
//! one character, or a prefix and one. The text opens with the spellings of all 256. Then come where
//! the functions' bodies start and end, and the module's bytes, dealt into streams by what they are,
//! since like bytes pack better side by side.
//!
//! A stream has its counts of phrases and of ranks, each phrase's length, the phrases from the
//! commonest down, and then a rank for each phrase that it is made of. Ranks make all streams look
//! alike to gzip's tables. Places and counts are little-endian `u32`.

use core::ops::Range;

/// Characters up to this one are prefixes.
pub const LAST_PREFIX: u8 = b'#';
/// How many streams there are.
pub const STREAMS: usize = Stream::ALL.len();
/// The most bytes in a phrase.
pub const LONGEST_PHRASE: usize = 8;

macro_rules! streams {
    ($($name:ident),*) => {
        /// What a byte seems to be. A wrong guess costs only compression. A `High` stream has the
        /// bytes of a number after its first.
        #[derive(Clone, Copy, PartialEq)]
        pub enum Stream { $($name),* }

        impl Stream {
            pub const ALL: &[Stream] = &[$(Stream::$name),*];
        }
    };
}

// Neighbours share gzip's tables, so those that are alike stand together.
streams! {
    BlockType, Global, Align1, Align4, Align8, Opcode, Detail, Label, LabelTable, LocalRead,
    LocalWrite, Declaration, OffsetHigh, FunctionHigh, Offset, Constant, ConstantHigh, Function,
    BodySize, NotCode
}

impl Stream {
    /// Inside a function's code, what follows `byte` of this stream.
    fn after(self, byte: u8) -> Stream {
        use Stream::*;
        match (self, byte) {
            (Opcode, 0x02..=0x04) => BlockType,
            (Opcode, 0x0c | 0x0d) => Label,
            (Opcode, 0x0e) => LabelTable,
            (Opcode, 0x10) => Function,
            (Opcode, 0x11 | 0xfc) => Detail,
            (Opcode, 0x20) => LocalRead,
            (Opcode, 0x21 | 0x22) => LocalWrite,
            (Opcode, 0x23 | 0x24) => Global,
            (Opcode, 0x28 | 0x2a | 0x36 | 0x38) => Align4,
            (Opcode, 0x29 | 0x2b | 0x37 | 0x39) => Align8,
            (Opcode, 0x2c..=0x3e) => Align1,
            (Opcode, 0x41 | 0x42) => Constant,
            (Align1 | Align4 | Align8, _) => Offset,
            // A table of labels is the last thing in its block.
            (LabelTable, ..0x0b | 0x0c..) => LabelTable,
            (_, ..0x80) => Opcode,
            (Offset, _) => OffsetHigh,
            (Constant, _) => ConstantHigh,
            (Function, _) => FunctionHigh,
            _ => self,
        }
    }
}

/// Goes through a module of `size` bytes, whose functions lie in `bodies`. `byte` is told each
/// place and its stream, and answers with what stands there.
pub fn walk(
    size: usize,
    bodies: Range<usize>,
    mut byte: impl FnMut(usize, Stream) -> Option<u8>,
) -> Option<()> {
    // This runs once, on a browser's quickest compiler, where a table beats branches.
    let mut after = [[Stream::Opcode; 256]; STREAMS];
    for (row, stream) in after.iter_mut().zip(Stream::ALL) {
        row.iter_mut().zip(0..=255).for_each(|(next, byte)| *next = stream.after(byte));
    }
    for at in (0..bodies.start).chain(bodies.end..size) {
        byte(at, Stream::NotCode)?;
    }
    let mut at = bodies.start;
    while at < bodies.end {
        let mut length = 0;
        for shift in [0, 7, 14, 21] {
            let part = byte(at, Stream::BodySize)?;
            (at, length) = (at + 1, length | usize::from(part & 0x7f) << shift);
            if part < 0x80 {
                break;
            }
        }
        let code = at + 1 + 2 * usize::from(byte(at, Stream::Declaration)?)..at + length;
        for at in at + 1..code.start {
            byte(at, Stream::Declaration)?;
        }
        at = code.end;
        let mut stream = Stream::Opcode;
        for at in code {
            stream = after[stream as usize][usize::from(byte(at, stream)?)];
        }
    }
    Some(())
}

/// Fills `module` from `text`, which it overwrites. `scratch` is longer than the module by a
/// phrase. `None` means that they do not fit.
pub fn unpack(text: &mut [u8], module: &mut [u8], scratch: &mut [u8]) -> Option<()> {
    unspell(text)?;
    let mut rest = &*text;
    let bodies = word(&mut rest)?..word(&mut rest)?;
    let (mut next, mut end) = ([0; STREAMS], 0);
    for start in &mut next {
        *start = end;
        end += expand(&mut rest, scratch.get_mut(end..)?)?;
    }
    walk(
        module.len(),
        bodies,
        #[inline(always)]
        |at, stream| {
            let byte = *scratch.get(next[stream as usize])?;
            next[stream as usize] += 1;
            *module.get_mut(at)? = byte;
            Some(byte)
        },
    )
}

fn word(rest: &mut &[u8]) -> Option<usize> {
    Some(u32::from_le_bytes(*rest.split_off(..4)?.first_chunk()?) as usize)
}

/// Takes a stream off `rest`, puts its bytes in `out`, and returns how many they are.
fn expand(rest: &mut &[u8], out: &mut [u8]) -> Option<usize> {
    let (count, ranks) = (word(rest)?, word(rest)?);
    let mut phrases = [([0; LONGEST_PHRASE], 0); 256];
    for ((phrase, length), &given) in phrases.iter_mut().zip(rest.split_off(..count)?) {
        *length = usize::from(given);
        phrase.iter_mut().zip(rest.split_off(..*length)?).for_each(|(to, from)| *to = *from);
    }
    let mut at = 0;
    for &rank in rest.split_off(..ranks)? {
        let (phrase, length) = phrases[usize::from(rank)];
        *out.get_mut(at..)?.first_chunk_mut()? = phrase;
        at += length;
    }
    Some(at)
}

/// Puts the bytes that `text` spells at its start.
fn unspell(text: &mut [u8]) -> Option<()> {
    let mut byte_of = [0u8; (LAST_PREFIX as usize + 1) << 8];
    let mut start = 0;
    for byte in 0..=255 {
        let mut spelling = usize::from(*text.get(start)?);
        if spelling <= usize::from(LAST_PREFIX) {
            start += 1;
            spelling = spelling << 8 | usize::from(*text.get(start)?);
        }
        start += 1;
        *byte_of.get_mut(spelling)? = byte;
    }
    // A prefix writes a byte that the next character replaces, which saves a branch.
    let (mut prefix, mut count) = (0, 0);
    for at in start..text.len() {
        let character = usize::from(text[at]);
        *text.get_mut(count)? = *byte_of.get(prefix << 8 | character)?;
        let is_prefix = usize::from(character <= usize::from(LAST_PREFIX));
        (prefix, count) = (character * is_prefix, count + 1 - is_prefix);
    }
    Some(())
}
