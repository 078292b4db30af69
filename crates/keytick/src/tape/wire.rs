//! Numbers, text and value trees as bytes.

use alloc::{string::String, vec::Vec};

use crate::Device;
use crate::document::Value;

/// Why bytes cannot be what they claim to be.
pub(crate) type Fault = &'static str;

const SHORT: Fault = "a record ends early";

/// Small numbers of either sign become small unsigned ones.
#[inline]
pub(super) const fn zigzag(number: i64) -> u64 {
    ((number << 1) ^ (number >> 63)) as u64
}

#[inline]
pub(super) const fn unzigzag(number: u64) -> i64 {
    (number >> 1) as i64 ^ -((number & 1) as i64)
}

#[inline]
pub(super) fn put_number(out: &mut Vec<u8>, number: u64) {
    match u8::try_from(number) {
        Ok(byte @ ..0x80) => out.push(byte),
        _ => put_long_number(out, number),
    }
}

fn put_long_number(out: &mut Vec<u8>, number: u64) {
    out.extend_from_slice(unsigned_varint::encode::u64(number, &mut Default::default()));
}

/// How far `to` is from `from`, in either direction.
#[inline]
pub(super) fn put_difference(out: &mut Vec<u8>, from: u64, to: u64) {
    put_number(out, zigzag(to.wrapping_sub(from) as i64));
}

/// A length, and that many bytes.
pub(super) fn put_counted(out: &mut Vec<u8>, bytes: &[u8]) {
    put_number(out, bytes.len() as u64);
    out.extend_from_slice(bytes);
}

/// Numbers below this take at most three bytes.
pub(super) const SHORT_NUMBERS: u64 = 1 << 21;

/// The bytes that [`put_number`] gives a short number, and how many they are, with no branch.
#[inline(always)]
pub(super) fn short_number(number: u64) -> (u64, usize) {
    let (two, three) = (u64::from(number >= 1 << 7), u64::from(number >= 1 << 14));
    let digits = number & 0x7f | number << 1 & 0x7f00 | number << 2 & 0x7f_0000;
    (digits | two << 7 | three << 15, (1 + two + three) as usize)
}

pub(super) fn put_text(out: &mut Vec<u8>, text: &str) {
    put_counted(out, text.as_bytes());
}

pub(super) fn put_value(out: &mut Vec<u8>, value: &Value) {
    match value {
        Value::Bool(flag) => out.push(u8::from(*flag)),
        Value::Number(number) => {
            out.push(2);
            // A round number's low bits are zero, so swapped it is short.
            put_number(out, number.to_bits().swap_bytes());
        }
        Value::Text(text) => {
            out.push(3);
            put_text(out, text);
        }
        Value::List(items) => {
            out.push(4);
            put_number(out, items.len() as u64);
            items.iter().for_each(|item| put_value(out, item));
        }
        Value::Table(entries) => {
            out.push(5);
            put_number(out, entries.len() as u64);
            for (name, item) in entries {
                put_text(out, name);
                put_value(out, item);
            }
        }
    }
}

/// Bytes that are still to be read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    #[inline]
    pub fn byte(&mut self) -> Result<u8, Fault> {
        self.0.split_off_first().copied().ok_or(SHORT)
    }

    #[inline]
    pub fn number(&mut self) -> Result<u64, Fault> {
        let number;
        (number, self.0) = match *self.0 {
            // Most are ids and small steps.
            [byte @ ..0x80, ref rest @ ..] => (byte.into(), rest),
            _ => unsigned_varint::decode::u64(self.0).map_err(|_| "a bad number")?,
        };
        Ok(number)
    }

    /// The reverse of [`put_difference`].
    #[inline]
    pub fn difference(&mut self, from: u64) -> Result<u64, Fault> {
        Ok(from.wrapping_add_signed(unzigzag(self.number()?)))
    }

    pub fn device(&mut self) -> Result<Device, Fault> {
        Device::from_index(self.byte()?.into()).ok_or("an unknown device")
    }

    #[inline]
    pub fn word(&mut self) -> Result<u32, Fault> {
        let word;
        (word, self.0) = self.0.split_first_chunk().ok_or(SHORT)?;
        Ok(u32::from_le_bytes(*word))
    }

    /// A length, and that many bytes.
    pub fn counted(&mut self) -> Result<&'a [u8], Fault> {
        let length = usize::try_from(self.number()?).map_err(|_| SHORT)?;
        self.0.split_off(..length).ok_or(SHORT)
    }

    pub fn str(&mut self) -> Result<&'a str, Fault> {
        str::from_utf8(self.counted()?).map_err(|_| "text that is not UTF-8")
    }

    pub fn text(&mut self) -> Result<String, Fault> {
        self.str().map(String::from)
    }

    pub fn value(&mut self, depth: usize) -> Result<Value, Fault> {
        Ok(match self.byte()? {
            flag @ 0..=1 => Value::Bool(flag == 1),
            2 => Value::Number(f64::from_bits(self.number()?.swap_bytes())),
            3 => Value::Text(self.text()?),
            4 if depth <= Value::MAX_DEPTH => {
                let mut items = Vec::new();
                for _ in 0..self.number()? {
                    items.push(self.value(depth + 1)?);
                }
                Value::List(items)
            }
            5 if depth <= Value::MAX_DEPTH => {
                let mut entries = Vec::new();
                for _ in 0..self.number()? {
                    entries.push((self.text()?, self.value(depth + 1)?));
                }
                Value::Table(entries)
            }
            _ => return Err("a map that is not a document"),
        })
    }
}
