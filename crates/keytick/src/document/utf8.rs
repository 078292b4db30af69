//! From the bytes of a file that someone wrote to its text.

/// The text in `bytes`, or why they are not UTF-8.
#[doc(hidden)]
#[inline]
pub fn utf8(bytes: &[u8]) -> Result<&str, &'static str> {
    match bytes {
        // A byte order mark, or a zero beside each plain letter.
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [1..=255, 0, _, 0, ..] | [0, 1..=255, 0, ..] => {
            Err("the text is UTF-16, as PowerShell's > writes it; save it as UTF-8")
        }
        [0x89, b'K', b'e', b'y', ..] => {
            Err("this is a tape, and not text; `keytick replay` plays it")
        }
        _ => str::from_utf8(bytes).map_err(|_| "not UTF-8 text; save it as UTF-8"),
    }
}
