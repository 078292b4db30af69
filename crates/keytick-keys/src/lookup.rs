//! From a name to its key, through a hash table that is built at compile time.

use crate::Key;

const BUCKETS: usize = 512;

static BY_NAME: [Option<Key>; BUCKETS] = {
    let mut table = [None; BUCKETS];
    let mut next = 0;
    while next < Key::ALL.len() {
        let mut bucket = first_bucket(Key::ALL[next].name());
        while table[bucket].is_some() {
            bucket = (bucket + 1) % BUCKETS;
        }
        table[bucket] = Some(Key::ALL[next]);
        next += 1;
    }
    table
};

const fn first_bucket(name: &str) -> usize {
    let (bytes, mut hash, mut at) = (name.as_bytes(), 0usize, 0);
    while at < bytes.len() {
        hash = (hash * 37 + bytes[at].to_ascii_lowercase() as usize) % BUCKETS;
        at += 1;
    }
    hash
}

impl Key {
    /// The key with this W3C code, in any letter case.
    ///
    /// `Super` is another name for the Meta key, and shares the index of `MetaLeft`.
    /// `Unidentified` names no key.
    pub fn from_name(name: &str) -> Option<Key> {
        let mut bucket = first_bucket(name);
        while let Some(key) = BY_NAME[bucket] {
            if key.name().eq_ignore_ascii_case(name) {
                return Some(key);
            }
            bucket = (bucket + 1) % BUCKETS;
        }
        name.eq_ignore_ascii_case("Super").then_some(Key::MetaLeft)
    }
}
