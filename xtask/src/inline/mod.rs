//! Turns wasm into a TypeScript module of plain ASCII, which `js/src/wasm.ts` reads.

mod format;
mod phrases;

use anyhow::{Context, Result, ensure};
use walrus::ModuleConfig;
use xshell::{Shell, cmd};

use crate::{setup, wasm::TARGET};
use format::{LONGEST_PHRASE, STREAMS, Stream};

/// How many pairs of opcodes become phrases. Other streams gain nothing from that.
const JOINS: usize = 48;

/// The source of a module that exports the wasm's `text` and `size`, and their `unpacker`.
pub fn module(sh: &Shell, wasm: &[u8]) -> Result<String> {
    let text = spell(&deal(wasm)?);
    let (mut read_back, mut scratch) = (vec![0; wasm.len()], vec![0; wasm.len() + LONGEST_PHRASE]);
    format::unpack(&mut text.clone().into_bytes(), &mut read_back, &mut scratch);
    ensure!(read_back == wasm, "the inlined wasm does not read back");
    Ok(format!(
        "export const unpacker: number[] = {:?};
export const size: number = {};
export const text: string = '{text}';
",
        unpacker(sh)?,
        wasm.len(),
    ))
}

/// Where the bodies are, and the streams one after another.
fn deal(wasm: &[u8]) -> Result<Vec<u8>> {
    let code = bodies(wasm).context("the wasm has no code")?;
    let mut streams: [Vec<u8>; STREAMS] = Default::default();
    format::walk(wasm.len(), code.clone(), |at, stream| {
        wasm.get(at).copied().inspect(|&byte| streams[stream as usize].push(byte))
    })
    .context("the wasm is cut short")?;
    let mut dealt = [code.start, code.end].map(|at| (at as u32).to_le_bytes()).concat();
    for (bytes, &stream) in streams.iter().zip(Stream::ALL) {
        phrases::write(bytes, if stream == Stream::Opcode { JOINS } else { 0 }, &mut dealt);
    }
    Ok(dealt)
}

/// The code section, after its count of functions.
fn bodies(wasm: &[u8]) -> Option<std::ops::Range<usize>> {
    wasmparser::Parser::new(0).parse_all(wasm).find_map(|part| match part {
        Ok(wasmparser::Payload::CodeSectionStart { range, size, .. }) => {
            Some(range.end - size as usize..range.end)
        }
        _ => None,
    })
}

/// The commonest bytes get the spellings of one character.
fn spell(bytes: &[u8]) -> String {
    // From `(` to `~`, but for those that a minifier may escape.
    let alphabet: Vec<char> = ('('..='~').filter(|c| !"\\`<".contains(*c)).collect();
    let counts = phrases::counts(bytes);
    let mut by_rank: Vec<usize> = (0..256).collect();
    by_rank.sort_by_key(|&byte| std::cmp::Reverse(counts[byte]));

    let mut spellings = vec![String::new(); 256];
    for (rank, &byte) in by_rank.iter().enumerate() {
        let prefix = ["", " ", "!", "#"][rank / alphabet.len()];
        spellings[byte] = format!("{prefix}{}", alphabet[rank % alphabet.len()]);
    }
    let body: String = bytes.iter().map(|&byte| spellings[usize::from(byte)].as_str()).collect();
    spellings.concat() + &body
}

fn unpacker(sh: &Shell) -> Result<Vec<u8>> {
    let (sh, folder) = (setup::cross(sh, TARGET)?, sh.create_temp_dir()?);
    let built = folder.path().join("unpacker.wasm");
    cmd!(
        sh,
        "rustc --edition 2024 --crate-type cdylib --target {TARGET} -C opt-level=2 -C lto
         -C link-arg=-zstack-size=32768 xtask/src/inline/unpacker.rs -o {built}"
    )
    .quiet()
    .run()?;
    let mut bare = ModuleConfig::new();
    bare.generate_name_section(false).generate_producers_section(false);
    Ok(bare.parse_file(built)?.emit_wasm())
}
