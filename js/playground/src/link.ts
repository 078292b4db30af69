/** The map in the page's address: `#shooter` for a ready map, and `#shooter/…` for an edit of it. */

import { PRESETS, type Preset } from './presets.js';

/** A short link could otherwise inflate to gigabytes. This is the core's own limit for a text. */
const MOST_BYTES = 4 << 20;

export interface Draft {
  preset: Preset;
  text: string;
}

export async function toHash({ preset, text }: Draft): Promise<string> {
  if (text === preset.text) return `#${preset.name}`;
  const packed = await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''));
  return `#${preset.name}/${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

/** Rejects if the link was cut short or changed, which deflate's checksum finds. */
export async function fromHash(hash: string): Promise<Draft> {
  const [name, base64] = hash.slice(1).split('/');
  const preset = PRESETS.find((each) => each.name === name) ?? PRESETS[0];
  if (base64 === undefined) return { preset, text: preset.text };
  const packed = Uint8Array.from(atob(base64.replaceAll('-', '+').replaceAll('_', '/')), (byte) => byte.charCodeAt(0));
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate')).getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MOST_BYTES) throw new RangeError('the map is over the limit of 4 MiB');
    chunks.push(next.value);
  }
  return { preset, text: await new Blob(chunks).text() };
}
