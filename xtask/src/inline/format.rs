//! The text form of a wasm module. This file is also compiled to wasm, to read it in a browser.
//!
//! Base64 hides repeats from gzip, and so costs a third more. Here a byte always has one spelling:
//! one character, or a prefix and one. The text opens with the spellings of all 256. Then come a
//! header and the module's bytes, dealt into streams by what they are, since like bytes pack better
//! side by side.

/// Characters up to this one are prefixes.
pub const LAST_PREFIX: u8 = b'#';
/// How many streams there are. The last holds all that is not code.
pub const STREAMS: usize = 7;
/// The header is little-endian `u32`: where the code starts and ends, and each stream's length.
const HEADER: usize = 2 + STREAMS;

/// What the next byte of code seems to be. A wrong guess costs only compression.
#[derive(Clone, Copy)]
pub enum Expect {
    Opcode,
    Function,
    Constant,
    Offset,
    Local,
    Label,
    Alignment,
    Detail,
}

impl Expect {
    pub fn stream(self) -> usize {
        match self {
            Expect::Alignment | Expect::Detail => 0,
            other => other as usize,
        }
    }

    pub fn after(self, byte: u8) -> Expect {
        match (self, byte) {
            (Expect::Opcode, 0x02..=0x04 | 0x23 | 0x24 | 0xfc) => Expect::Detail,
            (Expect::Opcode, 0x0c | 0x0d) => Expect::Label,
            (Expect::Opcode, 0x10) => Expect::Function,
            (Expect::Opcode, 0x20..=0x22) => Expect::Local,
            (Expect::Opcode, 0x28..=0x3e) => Expect::Alignment,
            (Expect::Opcode, 0x41 | 0x42) => Expect::Constant,
            (Expect::Alignment, _) => Expect::Offset,
            (Expect::Detail, _) | (_, ..0x80) => Expect::Opcode,
            _ => self,
        }
    }
}

/// Fills `module` from `text`, which it overwrites. `None` means that the two do not fit.
pub fn unpack(text: &mut [u8], module: &mut [u8]) -> Option<()> {
    let mut byte_of = [0u8; (LAST_PREFIX as usize + 1) << 7];
    let mut at = 0;
    for count in 0..256 + 4 * HEADER + module.len() {
        let mut spelling = usize::from(*text.get(at)?);
        at += 1;
        if spelling <= usize::from(LAST_PREFIX) {
            spelling = spelling << 7 | usize::from(*text.get(at)?);
            at += 1;
        }
        match count.checked_sub(256) {
            None => *byte_of.get_mut(spelling)? = count as u8,
            Some(place) => *text.get_mut(place)? = *byte_of.get(spelling)?,
        }
    }

    let word = |at: usize| Some(u32::from_le_bytes(*text.get(4 * at..)?.first_chunk()?) as usize);
    let code = word(0)?..word(1)?;
    let mut next = [4 * HEADER; STREAMS];
    for stream in 1..STREAMS {
        next[stream] = next[stream - 1] + word(1 + stream)?;
    }
    let mut expect = Expect::Opcode;
    for (at, byte) in module.iter_mut().enumerate() {
        let is_code = code.contains(&at);
        let place = next.get_mut(if is_code { expect.stream() } else { STREAMS - 1 })?;
        *byte = *text.get(*place)?;
        *place += 1;
        if is_code {
            expect = expect.after(*byte);
        }
    }
    Some(())
}
