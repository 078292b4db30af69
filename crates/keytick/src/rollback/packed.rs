//! The value that crosses the network, and the fields of bits inside it.

/// One tick of one player's actions, in `N` bytes that a [`Layout`](super::Layout) gives meaning.
///
/// Any bytes are safe to read. The default, all zeros, is a player who is not there. With the
/// `serde` feature, and `N` up to 32, it is what GGRS asks of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Packed<const N: usize = 16>(pub [u8; N]);

impl<const N: usize> Default for Packed<N> {
    fn default() -> Self {
        Packed([0; N])
    }
}

/// The header's bits: a packer made this value; it is that packer's first; the game had focus.
pub(super) const PRESENT: u32 = 1;
pub(super) const FIRST: u32 = 1 << 1;
pub(super) const FOCUSED: u32 = 1 << 2;
pub(super) const HEADER: Field = Field { at: 0, mask: PRESENT | FIRST | FOCUSED };

impl<const N: usize> Packed<N> {
    /// Whether bit `first` or any after it is set.
    pub(super) fn has_bits_from(&self, first: u32) -> bool {
        let mut rest = self.0.iter().skip(first as usize / 8);
        rest.next().is_some_and(|byte| byte >> (first % 8) != 0) || rest.any(|&byte| byte != 0)
    }
}

/// A run of up to 24 bits, counted from the lowest bit of the first byte. Bytes that are missing
/// read as zeros.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Field {
    pub at: u32,
    /// The greatest number that it holds.
    mask: u32,
}

impl Field {
    #[inline]
    pub fn read(self, bytes: &[u8]) -> u32 {
        let at = self.at as usize / 8;
        let window = match bytes.get(at..at + 4) {
            Some(&[a, b, c, d]) => u32::from_le_bytes([a, b, c, d]),
            _ => bytes.iter().skip(at).rev().fold(0, |window, &it| window << 8 | u32::from(it)),
        };
        window >> (self.at % 8) & self.mask
    }

    #[inline]
    pub fn read_signed(self, bytes: &[u8]) -> i32 {
        let sign = ((self.mask + 1) >> 1) as i32;
        (self.read(bytes) as i32 ^ sign) - sign
    }

    /// Writes the low bits of `value` in place of what is there.
    #[inline]
    pub fn replace(self, bytes: &mut [u8], value: u32) {
        self.write(bytes, self.read(bytes) ^ value);
    }

    /// Flips the bits that are set among the low ones of `value`. Over zeros, that writes it.
    #[inline]
    pub fn write(self, bytes: &mut [u8], value: u32) {
        let window = (value & self.mask) << (self.at % 8);
        let from = bytes.get_mut(self.at as usize / 8..).unwrap_or_default();
        match from.first_chunk_mut() {
            Some(four) => *four = (u32::from_le_bytes(*four) ^ window).to_le_bytes(),
            None => {
                from.iter_mut().zip(window.to_le_bytes()).for_each(|(byte, bits)| *byte ^= bits)
            }
        }
    }
}

/// Hands out fields, one after another.
pub(super) struct Fields {
    /// How many bits they take so far.
    pub bits: u32,
}

impl Fields {
    pub const AFTER_HEADER: Fields = Fields { bits: HEADER.mask.count_ones() };

    /// How many bits tell so many values apart.
    pub fn width(values: u32) -> u32 {
        values.next_power_of_two().ilog2()
    }

    /// The next field, for so many values.
    pub fn holding(&mut self, values: u32) -> Field {
        let (at, width) = (self.bits, Fields::width(values));
        self.bits += width;
        Field { at, mask: (1 << width) - 1 }
    }
}

#[cfg(feature = "serde")]
mod serde {
    use serde_core::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Packed;

    impl<const N: usize> Serialize for Packed<N>
    where
        [u8; N]: Serialize,
    {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            self.0.serialize(serializer)
        }
    }

    impl<'de, const N: usize> Deserialize<'de> for Packed<N>
    where
        [u8; N]: Deserialize<'de>,
    {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            Deserialize::deserialize(deserializer).map(Packed)
        }
    }
}
