// Keeps input that a control has used from the page around it. The page sees only <ray-pick> as an
// event's target, so a slide deck cannot tell that an arrow key was meant for a slider.

const MOVES = /^(Arrow\w+|Home|End|Page(Up|Down))$/;
const DRAGGABLE = 'input, select, button, [tabindex], [role="slider"], .pane';

function usesKey(control: Element, { key, defaultPrevented }: KeyboardEvent): boolean {
  if (defaultPrevented) return true;
  const presses = key === ' ' || key === 'Enter';
  if (control.matches('select')) return presses || MOVES.test(key) || key.length === 1;
  if (control.matches('[type="range"]')) return MOVES.test(key);
  if (control.matches('[type="radio"]')) return presses || key.startsWith('Arrow');
  return presses && control.matches('input, button, summary');
}

export function containInput(frame: HTMLElement): void {
  // These are composed, and would look to a form around the element like edits of its own fields.
  frame.addEventListener('input', (event) => event.stopPropagation());

  frame.addEventListener('keydown', (event) => {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (!isShortcut && usesKey(event.target as Element, event)) event.stopPropagation();
  });

  // A finger's events go to where it came down. The page still hears it land and lift, as menus
  // that close on a touch elsewhere need to, but not the swipe between.
  const containDrag = (event: Event) => {
    if ((event as PointerEvent).pointerType === 'mouse') return;
    const control = (event.target as Element).closest(DRAGGABLE);
    if (control && frame.contains(control)) event.stopPropagation();
  };
  frame.addEventListener('pointermove', containDrag);
  frame.addEventListener('touchmove', containDrag, { passive: true });
}
