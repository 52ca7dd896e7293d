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

/** Until the press ends. A link or a draggable card around the element would take it over. */
function preventDragAndDrop(page: Document): void {
  const press = new AbortController();
  const options = { capture: true, signal: press.signal };
  page.addEventListener(
    'dragstart',
    (event) => {
      event.preventDefault();
      event.stopPropagation();
    },
    options,
  );
  for (const end of ['pointerup', 'pointercancel', 'pointerdown'])
    page.addEventListener(end, () => press.abort(), options);
}

export function containInput(frame: HTMLElement): void {
  // These are composed, and would look to a form around the element like edits of its own fields.
  frame.addEventListener('input', (event) => event.stopPropagation());

  frame.addEventListener('keydown', (event) => {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (!isShortcut && usesKey(event.target as Element, event)) event.stopPropagation();
  });

  const isOnControl = ({ target }: Event) => frame.contains((target as Element).closest(DRAGGABLE));

  frame.addEventListener('pointerdown', (event) => {
    if (isOnControl(event)) preventDragAndDrop(frame.ownerDocument);
  });

  // A finger's events go to where it came down. The page still hears it land and lift, as menus
  // that close on a touch elsewhere need to, but not the swipe between.
  const containDrag = (event: Event) => {
    if ((event as PointerEvent).pointerType !== 'mouse' && isOnControl(event))
      event.stopPropagation();
  };
  frame.addEventListener('pointermove', containDrag);
  frame.addEventListener('touchmove', containDrag, { passive: true });
}
