import type { Sampler } from 'keytick';

/** The buttons of the W3C standard gamepad, by index. */
export const PAD_BUTTONS = [
  'South', 'East', 'West', 'North', 'LeftBumper', 'RightBumper', 'LeftTrigger', 'RightTrigger', 'Select', 'Start',
  'LeftStickPress', 'RightStickPress', 'Up', 'Down', 'Left', 'Right', 'Home',
].map((name) => `Pad.${name}`);

const MOUSE_BUTTONS = ['LMB', 'MMB', 'RMB', 'Mouse.Back', 'Mouse.Forward'];

const CAPS: Record<string, string> = {
  Escape: 'esc', Backquote: '`', Minus: '-', Equal: '=', Backspace: '⌫', Tab: 'tab', BracketLeft: '[', BracketRight: ']',
  Backslash: '\\', CapsLock: 'caps', Semicolon: ';', Quote: "'", Enter: 'enter', Comma: ',', Period: '.', Slash: '/',
  Space: 'space', ArrowUp: '↑', ArrowDown: '↓', ArrowLeft: '←', ArrowRight: '→', ControlLeft: 'ctrl', ControlRight: 'ctrl',
  ShiftLeft: 'shift', ShiftRight: 'shift', AltLeft: 'alt', AltRight: 'alt', MetaLeft: 'meta', MetaRight: 'meta',
};

/** A control's name, short enough for a key cap. */
export const capOf = (control: string): string => CAPS[control] ?? control.replace(/^(Key|Digit|Pad\.)/, '');

/** The buttons that were down at any time in the last tick. Of keys, only `watched` ones show a tap inside it. */
export function buttonsInUse(input: Sampler, watched: readonly string[]): string[] {
  const { keyboard } = input;
  const used = new Set(keyboard.held());
  for (const name of watched) if (keyboard.pressed(name)) used.add(name);
  for (const name of MOUSE_BUTTONS) if (keyboard.down(name) || keyboard.pressed(name)) used.add(name);
  for (const { buttons, rawButtons } of input.pads()) {
    PAD_BUTTONS.forEach((name, at) => buttons[at]! >= 0.5 && used.add(name));
    rawButtons.forEach((level, at) => level >= 0.5 && used.add(`Pad.RawButton${at}`));
  }
  return [...used];
}
