use alloc::{format, string::String, vec::Vec};
use core::fmt::Write;

use super::{Error, Place, Value, unknown};

/// A [`Value`] that knows its way back to the top, so that reading it wrongly gives an [`Error`]
/// with a place.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    value: &'a Value,
    parent: Option<&'a Node<'a>>,
    name: Option<&'a str>,
    index: usize,
}

impl<'a> Node<'a> {
    /// The top of a document.
    pub fn root(value: &'a Value) -> Node<'a> {
        Node { value, parent: None, name: None, index: 0 }
    }

    /// What stands here.
    pub fn value(&self) -> &'a Value {
        self.value
    }

    /// The entry's name in its table. Empty for anything else.
    pub fn name(&self) -> &'a str {
        self.name.unwrap_or_default()
    }

    /// Where this is.
    pub fn place(&self) -> Place {
        let Some(parent) = self.parent else { return Place::default() };
        let mut place = parent.place();
        place.route.push(self.index);
        match self.name {
            Some(name) => {
                if !place.path.is_empty() {
                    place.path.push('.');
                }
                escape(name, &mut place.path);
            }
            None => _ = write!(place.path, "[{}]", self.index),
        }
        place
    }

    /// An error about the value here.
    pub fn error(&self, message: &str) -> Error {
        Error::at(self.place(), message)
    }

    /// An error about the entry's name.
    #[doc(hidden)]
    pub fn name_error(&self, message: &str) -> Error {
        Error::at(Place { at_name: true, ..self.place() }, message)
    }

    /// The error for a value that is not `wanted`, as in "a number".
    pub fn expected(&self, wanted: &str) -> Error {
        let found = match self.value {
            Value::Bool(_) => "true or false".into(),
            Value::Number(_) => "a number".into(),
            Value::Text(text) => format!("the text {}", quote(text)),
            Value::List(_) => "a list".into(),
            Value::Table(_) => "a table".into(),
        };
        self.error(&format!("expected {wanted}, found {found}"))
    }

    /// The error for a number that is not `wanted`.
    pub fn out_of_range(&self, wanted: &str) -> Error {
        self.error(&format!("out of range: expected {wanted}"))
    }

    /// The entries of a table.
    pub fn entries(&'a self) -> Result<impl ExactSizeIterator<Item = Node<'a>> + Clone, Error> {
        let Value::Table(entries) = self.value else { return Err(self.expected("a table")) };
        Ok(entries.iter().enumerate().map(move |(index, (name, value))| Node {
            value,
            parent: Some(self),
            name: Some(name),
            index,
        }))
    }

    /// The items of a list. Any other value is a list of itself.
    pub fn items(&'a self) -> impl ExactSizeIterator<Item = Node<'a>> + Clone {
        let (items, is_list) = match self.value {
            Value::List(items) => (items.as_slice(), true),
            single => (core::slice::from_ref(single), false),
        };
        items.iter().enumerate().map(move |(index, value)| match is_list {
            true => Node { value, parent: Some(self), name: None, index },
            false => *self,
        })
    }

    /// The entries of a table that may hold only these names, each at most once. Letter case,
    /// `_` and `-` make no difference.
    pub fn fields<const N: usize>(
        &'a self,
        what: &str,
        names: [&str; N],
    ) -> Result<[Option<Node<'a>>; N], Error> {
        let mut found = [None; N];
        self.sort_fields(what, &names, &mut found)?;
        Ok(found)
    }

    pub(crate) fn sort_fields(
        &'a self,
        what: &str,
        names: &[&str],
        found: &mut [Option<Node<'a>>],
    ) -> Result<(), Error> {
        for entry in self.entries()? {
            let Some(at) = names.iter().position(|name| same_word(name, entry.name())) else {
                return Err(entry.name_error(&unknown(what, entry.name(), names.iter().copied())));
            };
            if found[at].replace(entry).is_some() {
                return Err(entry.name_error("this is given twice"));
            }
        }
        Ok(())
    }

    /// The string here.
    pub fn text(&self) -> Result<&'a str, Error> {
        match self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.expected("text")),
        }
    }

    /// The strings of a list, or the one string here.
    pub(crate) fn texts(&self) -> Result<Vec<String>, Error> {
        let mut texts = Vec::new();
        for item in self.items() {
            texts.push(item.text()?.into());
        }
        Ok(texts)
    }

    /// The `true` or `false` here.
    pub fn flag(&self) -> Result<bool, Error> {
        match *self.value {
            Value::Bool(flag) => Ok(flag),
            _ => Err(self.expected("true or false")),
        }
    }

    /// The number here, which must lie in `range`. `wanted` says that in words for the error.
    pub fn number(
        &self,
        range: core::ops::RangeInclusive<f64>,
        wanted: &str,
    ) -> Result<f64, Error> {
        match *self.value {
            Value::Number(number) if range.contains(&number) => Ok(number),
            Value::Number(_) => Err(self.out_of_range(wanted)),
            _ => Err(self.expected(wanted)),
        }
    }

    /// Which of `words` the string here is, in any letter case.
    pub fn choice(&self, words: &[&str]) -> Result<usize, Error> {
        let text = self.text()?;
        (words.iter().position(|word| same_word(word, text)))
            .ok_or_else(|| self.error(&unknown("choice", text, words.iter().copied())))
    }
}

/// Whether two spellings are one word, as `per_second` and `perSecond` are.
fn same_word(a: &str, b: &str) -> bool {
    fn letters(word: &str) -> impl Iterator<Item = u8> {
        word.bytes().filter(|byte| !b"_- ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

/// A user's text in quotes for a message: cut short, and with nothing that could steer a terminal.
#[doc(hidden)]
pub fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    escape(text, &mut quoted);
    quoted.push('"');
    quoted
}

/// Whether a character could move a terminal's cursor, or reorder the text around it.
#[doc(hidden)]
pub fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A text with a space in place of each character that [is unprintable](is_unprintable).
#[doc(hidden)]
pub fn printable(text: &str) -> String {
    let mut clean = String::new();
    text.chars().for_each(|it| clean.push(if is_unprintable(it) { ' ' } else { it }));
    clean
}

fn escape(text: &str, out: &mut String) {
    const SHOWN: usize = 80;
    for (count, character) in text.chars().enumerate() {
        match character {
            _ if count == SHOWN => return out.push('…'),
            _ if is_unprintable(character) => {
                character.escape_unicode().for_each(|it| out.push(it))
            }
            _ => out.push(character),
        }
    }
}
