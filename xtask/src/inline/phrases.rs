//! Writes a stream as a dictionary of phrases, and then their ranks in it.

use std::cmp::Reverse;

use super::format::LONGEST_PHRASE;

/// Appends `stream` to `out`. Up to `joins` times, the commonest pair of phrases becomes one.
pub fn write(stream: &[u8], joins: usize, out: &mut Vec<u8>) {
    let mut phrases: Vec<Vec<u8>> = (0..=255).map(|byte| vec![byte]).collect();
    let mut tokens = stream.to_vec();
    let used = counts(&tokens);
    for spare in (0..256).filter(|&token| used[token] == 0).take(joins) {
        let Some([first, second]) = commonest_pair(&tokens, &phrases) else { break };
        phrases[spare] = [first, second].map(|it| &phrases[usize::from(it)][..]).concat();
        let mut joined = Vec::new();
        for token in tokens {
            match joined.last_mut() {
                Some(last) if *last == first && token == second => *last = spare as u8,
                _ => joined.push(token),
            }
        }
        tokens = joined;
    }

    let counts = counts(&tokens);
    let mut by_rank: Vec<usize> = (0..256).filter(|&token| counts[token] > 0).collect();
    by_rank.sort_by_key(|&token| Reverse(counts[token]));
    out.extend((by_rank.len() as u32).to_le_bytes());
    out.extend((tokens.len() as u32).to_le_bytes());
    out.extend(by_rank.iter().map(|&token| phrases[token].len() as u8));
    let mut rank_of = [0; 256];
    for (rank, &token) in by_rank.iter().enumerate() {
        out.extend(&phrases[token]);
        rank_of[token] = rank as u8;
    }
    out.extend(tokens.iter().map(|&token| rank_of[usize::from(token)]));
}

/// How often each byte occurs.
pub fn counts(bytes: &[u8]) -> [usize; 256] {
    let mut counts = [0; 256];
    bytes.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
    counts
}

fn commonest_pair(tokens: &[u8], phrases: &[Vec<u8>]) -> Option<[u8; 2]> {
    let mut counts = vec![0u32; 1 << 16];
    for pair in tokens.windows(2) {
        counts[usize::from(pair[0]) << 8 | usize::from(pair[1])] += 1;
    }
    let fits = |pair: usize| phrases[pair >> 8].len() + phrases[pair & 255].len() <= LONGEST_PHRASE;
    let pairs = (0..counts.len()).filter(|&pair| counts[pair] > 0 && fits(pair));
    pairs.max_by_key(|&pair| counts[pair]).map(|pair| (pair as u16).to_be_bytes())
}
