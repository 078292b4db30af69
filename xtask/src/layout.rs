//! Writes the TypeScript that reads the npm package's memory layout.

use std::fmt::{Error, Write};

#[path = "../../crates/keytick-js/src/layout.rs"]
#[allow(dead_code, reason = "only its tables are read here")]
mod source;

use source::{Kind, RECORDS, WORDS};

/// A view is one object for all addresses, so that a read makes no garbage.
const HEAD: &str = "// Generated from crates/keytick-js/src/layout.rs.

import { doubles } from '../wasm.js';

const double = (at: number): number => doubles[at]!;
let viewed = 0;

function optional(at: number): number | undefined {
  const number = double(at);
  return Number.isNaN(number) ? undefined : number;
}

function list<T>(address: number, size: number, read: (at: number) => T): T[] {
  const items: T[] = [];
  for (let at = address, end = address + double(address - 1); at < end; at += size) items.push(read(at));
  return items;
}
";

/// The source of `layout.ts`.
pub fn typescript() -> Result<String, Error> {
    let mut out = String::from(HEAD);
    for (name, words) in WORDS {
        let words: Vec<_> = words.iter().map(|(word, at)| format!("{word} = {at}")).collect();
        writeln!(out, "\nexport enum {name} {{ {} }}", words.join(", "))?;
    }
    for (name, fields) in RECORDS {
        let (mut types, mut getters, mut copies) = (String::new(), String::new(), String::new());
        for (at, (field, kind)) in fields.iter().enumerate() {
            let field = camel_case(field);
            let (of_type, read, test) = match kind {
                Kind::Number => ("number", "double", ""),
                Kind::Flag => ("boolean", "double", " !== 0"),
                Kind::Optional => ("number | undefined", "optional", ""),
            };
            write!(types, " readonly {field}: {of_type};")?;
            write!(getters, " get {field}() {{ return {read}(viewed + {at}){test}; }},")?;
            write!(copies, " {field}: {read}(at + {at}){test},")?;
        }
        let size = fields.len();
        writeln!(
            out,
            "
export interface {name} {{{types} }}
const the{name}: {name} = {{{getters} }};
export const view{name} = (address: number): {name} => ((viewed = address), the{name});
export const list{name} = (address: number): {name}[] => list(address, {size}, (at) => ({{{copies} }}));"
        )?;
    }
    Ok(out)
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}
