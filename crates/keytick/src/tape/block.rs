//! The outer layer of a tape: a header, and then blocks that each carry a checksum.

use alloc::{format, vec::Vec};

use twox_hash::XxHash32;

use super::Tape;
use crate::Error;

const MAGIC: [u8; 8] = *b"\x89Keytick";
/// The version is followed by its complement, so that damage is not taken for a newer tape.
pub(super) const HEADER: [u8; 10] = {
    let [a, b, c, d, e, f, g, h] = MAGIC;
    [a, b, c, d, e, f, g, h, Tape::VERSION, !Tape::VERSION]
};

/// A length of four bytes, a track, and a byte that checks those five.
const HEAD: usize = 6;
/// Set in the track of a block at which a tape may begin, and which follows on from no other.
const OPENS: u8 = 0x80;
const END: u8 = 0x7f;
pub(super) const TRACKS: usize = 16;

fn head(length: u32, track: u8) -> [u8; HEAD] {
    let [a, b, c, d] = length.to_le_bytes();
    [a, b, c, d, track, !(a ^ b ^ c ^ d ^ track)]
}

/// Wraps records in blocks. Each checksum is seeded with the one before it, so that a block which
/// is lost, doubled or moved is found too.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Chain {
    /// `None` before a block at which a tape may begin.
    pub checksum: Option<u32>,
}

impl Chain {
    pub fn put_block(&mut self, out: &mut Vec<u8>, records: &[u8]) {
        let track = if self.checksum.is_none() { OPENS } else { 0 };
        let checksum = XxHash32::oneshot(self.checksum.unwrap_or(0), records);
        self.checksum = Some(checksum);
        out.extend_from_slice(&head(records.len() as u32, track));
        out.extend_from_slice(records);
        out.extend_from_slice(&checksum.to_le_bytes());
    }
}

/// Marks a tape as whole.
pub(super) fn put_end(out: &mut Vec<u8>) {
    out.extend_from_slice(&head(0, END));
}

/// Adds the blocks of one track to a tape of several tracks, without their header and end.
pub(super) fn put_track(out: &mut Vec<u8>, bytes: &[u8], track: u8) {
    let mut rest = bytes.strip_prefix(&HEADER).unwrap_or(bytes);
    while let Some((&[a, b, c, d, flags, _], body)) = rest.split_first_chunk() {
        let length = u32::from_le_bytes([a, b, c, d]);
        let Some((block, after)) = body.split_at_checked(length as usize + 4) else { break };
        out.extend_from_slice(&head(length, flags & OPENS | track));
        out.extend_from_slice(block);
        rest = after;
    }
}

/// The contents of each block of one track.
type Blocks<'a> = Vec<&'a [u8]>;

/// The blocks of each track, and whether the tape was cut short.
pub(super) fn unwrap(bytes: &[u8]) -> Result<(Vec<Blocks<'_>>, bool), Error> {
    version(bytes)?;
    let mut rest = bytes.get(HEADER.len()..).unwrap_or_default();
    let (mut tracks, mut checksums) = (Vec::<Blocks>::new(), [0; TRACKS]);
    // After a power cut, a file may end in zeros where data was never written.
    let written = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    while let Some((found, body)) = rest.split_first_chunk::<HEAD>() {
        let at = bytes.len() - rest.len();
        let damaged = || Error::new(format!("the tape is damaged in the block at byte {at}"));
        let [a, b, c, d, track, _] = *found;
        let length = u32::from_le_bytes([a, b, c, d]);
        if *found == head(0, END) {
            return if body.is_empty() { Ok((tracks, false)) } else { Err(damaged()) };
        }
        let number = usize::from(track & !OPENS);
        if *found != head(length, track) || number > tracks.len() || number >= TRACKS {
            return if written <= at { Ok((tracks, true)) } else { Err(damaged()) };
        }
        let Some((records, after)) = body.split_at_checked(length as usize) else { break };
        let Some((checksum, after)) = after.split_first_chunk() else { break };
        let seed = if track & OPENS == 0 { checksums[number] } else { 0 };
        checksums[number] = XxHash32::oneshot(seed, records);
        if checksums[number] != u32::from_le_bytes(*checksum) {
            let unwritten = written <= bytes.len() - after.len() - checksum.len();
            return if unwritten { Ok((tracks, true)) } else { Err(damaged()) };
        }
        if number == tracks.len() {
            tracks.push(Vec::new());
        }
        tracks[number].push(records);
        rest = after;
    }
    Ok((tracks, true))
}

/// The version in a tape's header.
pub(super) fn version(bytes: &[u8]) -> Result<u8, Error> {
    match bytes.strip_prefix(&MAGIC) {
        Some(&[version @ 1..=Tape::VERSION, check, ..]) if check == !version => Ok(version),
        Some(&[version @ 1..=u8::MAX, check, ..]) if check == !version => Err(Error::new(format!(
            "this is a tape of version {version}, and this release of Keytick reads up to version {}",
            Tape::VERSION
        ))),
        _ if bytes.len() < HEADER.len() && MAGIC.starts_with(&bytes[..bytes.len().min(8)]) => {
            Ok(Tape::VERSION)
        }
        Some(_) => Err(Error::new("the tape is damaged in its header")),
        None => Err(Error::new("this is not a Keytick tape")),
    }
}
