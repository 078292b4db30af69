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
pub(super) const HEADER: Field = Field { at: 0, bits: 3 };

/// A run of up to 16 bits, counted from the lowest bit of the first byte.
#[derive(Clone, Copy, Debug)]
pub(super) struct Field {
    pub at: u32,
    pub bits: u32,
}

impl Field {
    #[inline]
    pub fn read(self, bytes: &[u8]) -> u32 {
        let byte = |more: u32| bytes.get((self.at / 8 + more) as usize).copied().unwrap_or(0);
        let window = u32::from_le_bytes([byte(0), byte(1), byte(2), 0]);
        window >> (self.at % 8) & ((1 << self.bits) - 1)
    }

    /// Writes the low bits of `value` where there are zeros.
    #[inline]
    pub fn write(self, bytes: &mut [u8], value: u32) {
        let window = (value & ((1 << self.bits) - 1)) << (self.at % 8);
        for more in 0..3 {
            if let Some(byte) = bytes.get_mut((self.at / 8 + more) as usize) {
                *byte |= (window >> (8 * more)) as u8;
            }
        }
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
