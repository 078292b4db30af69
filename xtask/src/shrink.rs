//! Takes out of a wasm module what no browser could show.
//!
//! A panic in wasm formats its message, has nowhere to print it, and traps. Stable Rust cannot
//! leave the formatting out, so this turns each panic into the bare trap. Every check stays.

use std::collections::HashSet;

use walrus::ir::{Instr, InstrSeq, Unreachable, VisitorMut, dfs_pre_order_mut};
use walrus::{ConstExpr, DataKind, ElementItems, FunctionBuilder, FunctionId, Module};

/// Where panics start, and the functions that choose between several, by module and name.
const PANICS: [(&str, &str); 5] = [
    ("panicking", "panic_fmt"),
    ("core", "slice_index_fail"),
    ("core", "slice_error_fail"),
    ("raw_vec", "handle_error"),
    ("alloc", "handle_alloc_error"),
];

/// Makes every panic trap at once, and blanks the source locations that panics would report.
pub fn trap_on_panic(module: &mut Module) {
    let is_panic = |name: &str| {
        PANICS.iter().any(|(module, function)| name.contains(module) && name.contains(function))
    };
    let seeds = module.funcs.iter().filter(|it| it.name.as_deref().is_some_and(is_panic));
    let mut snipper = Snipper { panics: seeds.map(|function| function.id()).collect() };
    // A function that does nothing but panic is itself a panic to its callers.
    loop {
        let known = snipper.panics.len();
        for (id, function) in module.funcs.iter_local_mut() {
            let entry = function.entry_block();
            dfs_pre_order_mut(&mut snipper, function, entry);
            if matches!(function.block(entry).instrs[..], [(Instr::Unreachable(_), _), ..]) {
                snipper.panics.insert(id);
            }
        }
        if snipper.panics.len() == known {
            break;
        }
    }
    blank_locations(module);
}

struct Snipper {
    panics: HashSet<FunctionId>,
}

impl VisitorMut for Snipper {
    /// Replaces a call of a panic, and the straight run of code that leads to it, with a trap.
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        let is_panic =
            |instr: &Instr| matches!(instr, Instr::Call(it) if self.panics.contains(&it.func));
        let Some(call) = sequence.iter().position(|(instr, _)| is_panic(instr)) else { return };
        let may_leave = |instr: &Instr| {
            instr.following_instructions_are_unreachable()
                || instr.is_block()
                || instr.is_loop()
                || instr.is_if_else()
                || instr.is_br_if()
        };
        let last_way_out = sequence[..call].iter().rposition(|(instr, _)| may_leave(instr));
        sequence.truncate(last_way_out.map_or(0, |at| at + 1));
        sequence.push((Unreachable {}.into(), Default::default()));
    }
}

/// A location is four words: the address and the length of a path that ends in `.rs` and a zero,
/// a line and a column.
fn blank_locations(module: &mut Module) {
    let ids: Vec<_> = module.data.iter().map(|segment| segment.id()).collect();
    for id in ids {
        let segment = module.data.get_mut(id);
        let DataKind::Active { offset: ConstExpr::Value(walrus::ir::Value::I32(base)), .. } =
            segment.kind
        else {
            continue;
        };
        let data = segment.value.clone();
        for (index, record) in data.windows(16).step_by(4).enumerate() {
            let word =
                |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| record[at + byte])) as usize;
            let Some(start) = word(0).checked_sub(base as usize) else { continue };
            let path = start..start + word(4) + 1;
            let is_path = |text: &[u8]| {
                text.strip_suffix(b".rs\0").is_some_and(|it| it.iter().all(u8::is_ascii_graphic))
            };
            if data.get(path.clone()).is_some_and(is_path) {
                segment.value[path].fill(0);
                segment.value[4 * index..][..16].fill(0);
            }
        }
    }
}

/// Empties the table's slots that only told wasm-bindgen about a type of closure. The glue calls a
/// closure through an export.
pub fn clear_idle_slots(module: &mut Module) {
    let is_idle = |name: &str| name.starts_with("wasm_bindgen::convert::closures::_::invoke");
    let mut trap = FunctionBuilder::new(&mut module.types, &[], &[]);
    trap.func_body().unreachable();
    let trap = trap.finish(Vec::new(), &mut module.funcs);
    for segment in module.elements.iter_mut() {
        let ElementItems::Functions(slots) = &mut segment.items else { continue };
        for slot in slots {
            if module.funcs.get(*slot).name.as_deref().is_some_and(is_idle) {
                *slot = trap;
            }
        }
    }
}

/// Gives the module's imports short names, in it and in its `glue`. Theirs end in a long hash.
pub fn rename_imports(module: &mut Module, mut glue: String) -> String {
    for (number, import) in module.imports.iter_mut().enumerate() {
        let short = format!("_{number}");
        glue = glue.replace(&format!(" {}:", import.name), &format!(" {short}:"));
        glue = glue.replace(&format!("\"{}\":", import.module), "\"_\":");
        (import.module, import.name) = ("_".into(), short);
    }
    glue
}

/// Does the same for the exports that the glue only ever calls.
pub fn rename_exports(module: &mut Module, mut glue: String) -> String {
    for (number, export) in module.exports.iter_mut().enumerate() {
        let (mention, call) = (format!("wasm.{}", export.name), format!("wasm.{}(", export.name));
        let is_longer_name =
            |rest: &str| rest.starts_with(|c: char| c == '_' || c.is_alphanumeric());
        let mut after_mentions = glue.split(&mention).skip(1).filter(|rest| !is_longer_name(rest));
        if glue.contains(&call) && after_mentions.all(|rest| rest.starts_with('(')) {
            export.name = format!("_{number}");
            glue = glue.replace(&call, &format!("wasm._{number}("));
        }
    }
    glue
}
