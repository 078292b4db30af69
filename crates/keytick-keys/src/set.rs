use crate::Key;

/// A set of keys in 256 bits: key `c` is bit `c & 31` of word `c >> 5`.
#[derive(Clone, Copy, Default, Eq, Hash)]
#[expect(clippy::derived_hash_with_manual_eq, reason = "both go by the eight words")]
#[repr(transparent)]
pub struct KeySet([u32; 8]);

/// The derived one calls `memcmp`, which in wasm goes byte by byte.
impl PartialEq for KeySet {
    #[inline]
    fn eq(&self, other: &KeySet) -> bool {
        let ([a, b, c, d, e, f, g, h], it) = (self.0, &other.0);
        let low = a ^ it[0] | b ^ it[1] | c ^ it[2] | d ^ it[3];
        low | e ^ it[4] | f ^ it[5] | g ^ it[6] | h ^ it[7] == 0
    }
}

impl KeySet {
    /// The set with no key in it.
    pub const EMPTY: KeySet = KeySet([0; 8]);

    /// The set with these bits. Bits that name no key yet are kept, but never listed.
    pub const fn from_words(words: [u32; 8]) -> KeySet {
        KeySet(words)
    }

    /// The eight words, as they cross a wasm boundary.
    pub const fn words(&self) -> &[u32; 8] {
        &self.0
    }

    /// Whether `key` is in the set.
    #[inline]
    pub const fn contains(&self, key: Key) -> bool {
        let (word, bit) = place(key);
        self.0[word] & bit != 0
    }

    /// Adds `key`, and tells whether it is new.
    #[inline]
    pub const fn insert(&mut self, key: Key) -> bool {
        let (word, bit) = place(key);
        let new = self.0[word] & bit == 0;
        self.0[word] |= bit;
        new
    }

    /// Takes `key` out, and tells whether it was there.
    #[inline]
    pub const fn remove(&mut self, key: Key) -> bool {
        let (word, bit) = place(key);
        let found = self.0[word] & bit != 0;
        self.0[word] &= !bit;
        found
    }

    /// Whether the set holds nothing.
    #[inline]
    pub fn is_empty(&self) -> bool {
        *self == KeySet::EMPTY
    }

    /// The keys by rising index. The iterator holds a copy, so the set may change meanwhile.
    pub fn iter(&self) -> impl Iterator<Item = Key> + use<> {
        let (mut words, mut word) = (self.0, 0);
        core::iter::from_fn(move || {
            while let Some(bits) = words.get_mut(word) {
                if *bits == 0 {
                    word += 1;
                    continue;
                }
                let index = word as u32 * 32 + bits.trailing_zeros();
                *bits &= *bits - 1;
                if let Some(key) = Key::from_index(index as u8) {
                    return Some(key);
                }
            }
            None
        })
    }
}

#[inline]
const fn place(key: Key) -> (usize, u32) {
    (key.index() as usize >> 5, 1 << (key.index() & 31))
}

impl core::ops::BitOrAssign for KeySet {
    fn bitor_assign(&mut self, other: KeySet) {
        for (word, more) in self.0.iter_mut().zip(other.0) {
            *word |= more;
        }
    }
}

impl FromIterator<Key> for KeySet {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> KeySet {
        let mut set = KeySet::EMPTY;
        for key in keys {
            set.insert(key);
        }
        set
    }
}

impl core::fmt::Debug for KeySet {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
