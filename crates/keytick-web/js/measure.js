// Asks the page where the game's surface is.

import { currentEvent, finite, windowOf } from './listen.js';

const SIDES = ['Left', 'Top', 'Right', 'Bottom'];
const BORDERS = SIDES.map((side) => `border${side}Width`);
const PADDINGS = SIDES.map((side) => `padding${side}`);
const CENTRE = '50% 50%';
const FITS = ['fill', 'contain', 'cover', 'none', 'scale-down'];

/** @type {WeakMap<object, any>} */
const styles = new WeakMap();

/** An element's computed style. The browser keeps the object up to date. @param {any} element */
export function styleOf(element) {
  let style = styles.get(element);
  if (style) return style;
  try {
    style = windowOf(element)?.getComputedStyle?.(element);
  } catch {
    return undefined;
  }
  // jsdom's is a copy.
  if (element.checkVisibility) styles.set(element, style);
  return style;
}

/** The parent as the page is drawn, through slots and shadow roots. @param {any} node */
export const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host;

/** @param {string | undefined} css */
const pixels = (css) => finite(parseFloat(css ?? ''));

/** The four sides of a shorthand, which is most often zero. @param {any} style @param {unknown} whole @param {string[]} names */
const sides = (style, whole, names) => (whole === '0px' ? [0, 0, 0, 0] : names.map((name) => pixels(style?.[name])));

/** Fills `out` in the order that `src/pointer/measure.rs` reads. @param {any} target @param {Float64Array} out */
export function measure(target, out) {
  // A document has no box, so it is measured as its window.
  target = target.defaultView ?? target;
  const rect = target.getBoundingClientRect?.() ?? { width: target.innerWidth, height: target.innerHeight };
  const style = target.window === target ? undefined : styleOf(target);
  const bounds = [finite(rect.left ?? rect.x), finite(rect.top ?? rect.y), finite(rect.width), finite(rect.height)];
  const { size, axes } = boxOf(target, bounds);
  const borders = sides(style, style?.borderWidth, BORDERS);
  const edges = sides(style, style?.padding, PADDINGS).map((padding, at) => padding + borders[at]);
  const fit = FITS.indexOf(style?.objectFit);
  const parts = [bounds, size, [finite(target.width), finite(target.height)], edges, [fit], anchor(fit > 0 ? style.objectPosition : CENTRE), axes];
  // Spreading them into one array takes as long as the page does to answer.
  for (let at = 0, part = 0; part < parts.length; part++) {
    for (let each = 0; each < parts[part].length; each++) out[at++] = parts[part][each];
  }
}

/**
 * The measures that are slow to read, with the `bounds` and the move that they were read at.
 * @typedef {{ size: number[], axes: number[], bounds: number[], move: number[] | undefined }} Box
 * @type {WeakMap<object, Box>}
 */
const boxes = new WeakMap();

/**
 * Reading the size and the transforms costs several times all the rest. A move that is aimed at the element
 * proves them unchanged, if the browser puts it where the last reading would.
 * @param {any} target @param {number[]} bounds
 */
function boxOf(target, bounds) {
  const event = currentEvent();
  const move = event.type === 'pointermove' && event.target === target ? [event.clientX, event.clientY, event.offsetX, event.offsetY] : undefined;
  let box = boxes.get(target);
  if (box?.move && move && box.bounds.every((part, at) => part === bounds[at]) && isSameWay(box.move, move, box.axes)) return box;
  box = { size: [finite(target.offsetWidth), finite(target.offsetHeight)], axes: transformOf(target), bounds, move };
  boxes.set(target, box);
  return box;
}

/** Whether the way between two moves is the same in the viewport as on the element, given its `axes`. @param {number[]} from @param {number[]} to @param {number[]} axes */
function isSameWay(from, to, axes) {
  const x = to[2] - from[2];
  const y = to[3] - from[3];
  return Math.abs(to[0] - from[0] - axes[0] * x - axes[2] * y) + Math.abs(to[1] - from[1] - axes[1] * x - axes[3] * y) < 0.01;
}

const SAFE_AREA = '--keytick-safe-area';
/** @type {WeakSet<object>} */
const pagesWithSafeArea = new WeakSet();

/** The viewport's size, and its margins that a notch or a system bar covers. @param {any} target @param {Float64Array} out */
export function safeArea(target, out) {
  const view = windowOf(target);
  const page = view?.document;
  // Only CSS can read `env()`, so a variable hands it on. A page may set that itself.
  if (!pagesWithSafeArea.has(page)) {
    if (!page?.adoptedStyleSheets) return;
    pagesWithSafeArea.add(page);
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync(`:where(:root){${SAFE_AREA}:${['top', 'right', 'bottom', 'left'].map((side) => `env(safe-area-inset-${side})`).join(' ')}}`);
    page.adoptedStyleSheets = [...page.adoptedStyleSheets, sheet];
  }
  /** @type {string} */
  const css = styleOf(target.nodeType === 1 ? target : page.documentElement)?.getPropertyValue(SAFE_AREA) ?? '';
  if (css === '0px 0px 0px 0px') return;
  const [top = 0, right = top, bottom = top, left = right] = css.trim().split(/\s+/).map(pixels);
  if (top || right || bottom || left) out.set([view.innerWidth, view.innerHeight, left, top, right, bottom]);
}

/** Reads a computed `object-position`, two of `50%`, `10px` or `calc(100% - 10px)`, as a share and pixels each. */
function anchor(css = '') {
  if (css === CENTRE) return [0.5, 0, 0.5, 0];
  const parts = css.replaceAll('- ', '-').match(/calc\(.*?\)|\S+/g) ?? [];
  return [0, 1].flatMap((axis) => {
    const part = parts[axis] ?? '50%';
    return [pixels(/[-\d.e]+%/.exec(part)?.[0]) / 100, pixels(/[-\d.e]+px/.exec(part)?.[0])];
  });
}

/** The linear part of all the transforms that apply to an element. @param {any} element */
function transformOf(element) {
  if (!element.nodeType || typeof DOMMatrix === 'undefined') return [1, 0, 0, 1];
  let steps = '';
  for (let at = element; at; at = parentOf(at)) {
    const style = styleOf(at) ?? {};
    const { transform = 'none', scale = 'none', rotate = 'none' } = style;
    const own = `${/^none| /.test(rotate) ? '' : `rotate(${rotate})`}${scale === 'none' ? '' : `scale(${scale.split(' ', 2)})`}${transform === 'none' ? '' : transform}`;
    // Transforms apply to boxes, which these are not.
    if (own && style.display !== 'contents' && (style.display !== 'inline' || at === element)) steps = own + steps;
    // These are drawn apart from their parents.
    if (at.popover || at === at.ownerDocument?.fullscreenElement || (at.localName === 'dialog' && at.matches(':modal'))) break;
  }
  if (!steps) return [1, 0, 0, 1];
  try {
    const { a, b, c, d } = new DOMMatrix(steps);
    return [a, b, c, d];
  } catch {
    // An element that is not shown reports its transform as it was written, percentages and all.
    return [1, 0, 0, 1];
  }
}
