//! Turns wasm into a TypeScript module of plain ASCII, which `js/src/wasm.ts` reads.

mod format;

use anyhow::{Context, Result, ensure};
use walrus::ModuleConfig;
use xshell::{Shell, cmd};

use crate::{setup, wasm::TARGET};
use format::{Expect, STREAMS};

/// The source of a module that exports the wasm's `text` and `size`, and their `unpacker`.
pub fn module(sh: &Shell, wasm: &[u8]) -> Result<String> {
    let text = spell(&deal(wasm)?);
    let mut read_back = vec![0; wasm.len()];
    format::unpack(&mut text.clone().into_bytes(), &mut read_back);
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

/// The header, and the streams one after another.
fn deal(wasm: &[u8]) -> Result<Vec<u8>> {
    let code = code_section(wasm).context("the wasm has no code")?;
    let mut streams: [Vec<u8>; STREAMS] = Default::default();
    let mut expect = Expect::Opcode;
    for (at, &byte) in wasm.iter().enumerate() {
        if code.contains(&at) {
            streams[expect.stream()].push(byte);
            expect = expect.after(byte);
        } else {
            streams[STREAMS - 1].push(byte);
        }
    }
    let header = [code.start, code.end].into_iter().chain(streams.iter().map(Vec::len));
    Ok(header.flat_map(|word| (word as u32).to_le_bytes()).chain(streams.concat()).collect())
}

fn code_section(wasm: &[u8]) -> Option<std::ops::Range<usize>> {
    wasmparser::Parser::new(0).parse_all(wasm).find_map(|part| match part {
        Ok(wasmparser::Payload::CodeSectionStart { range, .. }) => Some(range),
        _ => None,
    })
}

/// The commonest bytes get the spellings of one character.
fn spell(bytes: &[u8]) -> String {
    // From `(` to `~`, but for those that a minifier may escape.
    let alphabet: Vec<char> = ('('..='~').filter(|c| !"\\`<".contains(*c)).collect();
    let mut counts = [0usize; 256];
    bytes.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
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
        "rustc --edition 2024 --crate-type cdylib --target {TARGET} -C opt-level=s -C lto
         -C link-arg=-zstack-size=16384 xtask/src/inline/unpacker.rs -o {built}"
    )
    .quiet()
    .run()?;
    let mut bare = ModuleConfig::new();
    bare.generate_name_section(false).generate_producers_section(false);
    Ok(bare.parse_file(built)?.emit_wasm())
}
