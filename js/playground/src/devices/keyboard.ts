import { byId, element } from '../dom.js';
import { capOf } from './names.js';

const letters = (row: string): string => [...row].map((letter) => `Key${letter}`).join(' ');

/** Each row is 15 keys wide. A number after a colon is a width other than 1. */
const ROWS = [
  `Escape ${[...'1234567890'].map((digit) => `Digit${digit}`).join(' ')} Minus Equal Backspace:2`,
  `Tab:1.5 ${letters('QWERTYUIOP')} BracketLeft BracketRight Backslash:1.5`,
  `CapsLock:1.75 ${letters('ASDFGHJKL')} Semicolon Quote Enter:2.25`,
  `ShiftLeft:2 ${letters('ZXCVBNM')} Comma Period Slash ShiftRight ArrowUp Delete`,
  'ControlLeft:1.5 MetaLeft:1.25 AltLeft:1.25 Space:5.5 AltRight:1.25 ControlRight:1.25 ArrowLeft ArrowDown ArrowRight',
];

/** Draws the keyboard, and returns its keys by name. */
export function drawKeyboard(): Map<string, HTMLElement> {
  const keys = new Map<string, HTMLElement>();
  for (const entry of ROWS.join(' ').split(' ')) {
    const [code = '', width = '1'] = entry.split(':');
    const cap = { ShiftRight: '⇧', Delete: 'del' }[code] ?? capOf(code);
    const key = element('span', cap.length > 1 ? 'word' : '', cap);
    key.style.gridColumn = `span ${Number(width) * 4}`;
    keys.set(code, key);
  }
  byId('keyboard').append(...keys.values());
  return keys;
}
