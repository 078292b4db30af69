/** Keeps a player's rebinds in `localStorage`. Each function returns what to tell the player, if anything. */

import type { Bindings } from 'keytick';

export function load(bindings: Bindings, key: string): string {
  bindings.reset();
  let saved: string | null;
  try {
    saved = localStorage.getItem(key);
  } catch {
    return 'This browser keeps nothing for the page, so changes last until it closes.';
  }
  const { error, misfits } = bindings.load(saved);
  if (error) return `The saved controls are damaged, so these are the defaults (${error}).`;
  return misfits.length > 0 ? `Some saved changes do not fit this map. They are kept, but not used: ${misfits[0]}` : '';
}

export function save(bindings: Bindings, key: string): string {
  try {
    localStorage.setItem(key, bindings.save());
    return '';
  } catch {
    return 'The change applies, but this browser would not save it.';
  }
}
