/** The screen's few kinds of element. Names from a map go in only as text. */

export function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className = '', ...children: (Node | string)[]): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** `name` is what a screen reader says, where the text alone tells too little. */
export function button(className: string, text: string, onclick: () => void, name = text): HTMLButtonElement {
  return Object.assign(element('button', className, text), { onclick, ariaLabel: name });
}

/** Up and down move from line to line; left and right move along one. */
export function line(className: string, ...children: (Node | string)[]): HTMLElement {
  const made = element('div', className, ...children);
  made.dataset.line = '';
  return made;
}
