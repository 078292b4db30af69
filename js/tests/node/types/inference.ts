// Compiled, never run: each line either type-checks or is marked as an error.

import { type EventInput, type InputMap, type InputProvider, type InputState, type KeyboardCode } from 'keytick';
import { Key, KeyboardProvider, createDriver, createEventInput, createInput, createPlayers, createSampler } from 'keytick';

const input = createSampler({
  actions: {
    jump: { bind: ['Space', 'Pad.South'], buffer: 0.12 },
    plus: 'Char.+',
    move: ['wasd', 'Pad.LeftStick'],
    roll: { negative: ['A', 'Q'], positive: 'D', opposite: 'last' },
    zoom: 'Ctrl+Mouse.Wheel',
    look: [{ bind: 'Mouse.Look', scale: 0.0022 }, { bind: 'Pad.RightStick', per_second: 3 }],
    gas: { bind: 'Pad.RT', type: 'axis' },
  },
  contexts: { menu: { exclusive: true, actions: { confirm: 'Enter' } }, empty: {} },
});
export const buttons: boolean[] = [input.button('jump').pressed, input.down('confirm'), input.down('plus')];
export const axes: number[] = [input.axis('roll').value, input.axis('zoom').mean, input.axis('gas').value];
export const planes: number[] = [input.axis2('move').x, input.axis2('look').y];
input.setContext('menu');
// @ts-expect-error a typo
input.button('jmup');
// @ts-expect-error not a button
input.button('move');
// @ts-expect-error not an axis2
input.axis2('roll');
// @ts-expect-error no such context
input.setContext('meun');
// @ts-expect-error no such section
createSampler({ action: {} });

const loose = { actions: { jump: ['Space'], move: ['WASD'] } };
createSampler(loose).axis2('move');
createSampler(JSON.parse('{}')).button('anything');

type Action = 'left' | 'jump';
const map: InputMap<Action> = { left: [Key.KeyA], jump: [Key.Space, '>'] };
const providers: readonly InputProvider[] = [new KeyboardProvider(), { subscribe: () => () => {}, dispose() {} }];
export const polled: InputState<Action> = createInput<Action>(map, providers);
export const pushed: EventInput<Action> = createEventInput<Action>(map, providers);
export const code: KeyboardCode = Key.ArrowLeft;
createInput({ actions: { move: 'WASD' } }, providers).axis2('move');
createEventInput({ actions: { go: 'G' } }, providers).subscribe(({ action }) => action satisfies 'go');
// @ts-expect-error a typo
createInput({ jump: ['Space'] }, providers).isDown('jmup');

createDriver(input).pressed('jump');
// @ts-expect-error only a sampler can be driven
createDriver(createInput({ actions: { go: 'G' } }, providers));
// @ts-expect-error nor can a couch
createDriver(createPlayers({ actions: { go: 'G' } }));
input.tape().rerun('{}');
