/** Shares the keyboard between the map, which may bind any key, and the page's own buttons. */

const PAGE_KEYS = ['Tab', 'Enter', ' ', 'ArrowLeft', 'ArrowRight', 'Home', 'End'];

export function shareKeyboard(): void {
  // Keytick hears keys on the window, so one that stops here is the page's alone.
  document.addEventListener('keydown', (event) => {
    const target = event.target as Element;
    if (target.closest('dialog')) return;
    const onWidget = target.matches('button, a, input, summary');
    if ((onWidget && PAGE_KEYS.includes(event.key)) || (event.key === 'Tab' && event.shiftKey)) event.stopPropagation();
    else if (onWidget && event.key === 'Escape') (target as HTMLElement).blur();
  });
  // After a click, Space is the map's again. A click by a key has no `detail`.
  document.addEventListener('click', (event) => {
    const focused = document.activeElement as HTMLElement;
    if (event.detail > 0 && focused.matches('button, a, input, summary') && !focused.closest('dialog')) focused.blur();
  });
}
