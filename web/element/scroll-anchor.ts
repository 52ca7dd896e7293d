// Keeps the reader's place when an element above it takes its height. Safari has no scroll anchoring
// of its own. Where the browser has already made up for the change, nothing is left to do.

function holding(position: () => number, change: () => void): void {
  const before = position();
  change();
  const moved = position() - before;
  if (Math.abs(moved) >= 1) scrollBy({ top: moved, behavior: 'instant' });
}

/** Runs `change`. If the reader has scrolled past most of `element`, what follows it stays put. */
export function keepingPlace(element: Element, change: (isPassed: boolean) => void): void {
  const { top, bottom } = element.getBoundingClientRect();
  const isPassed = scrollY > 0 && top < 0 && bottom < innerHeight / 2;
  if (!isPassed) return change(false);
  holding(
    () => element.getBoundingClientRect().bottom,
    () => change(true),
  );
}

/** What the address's fragment names, if that is below `element` and has yet to be scrolled to. */
function pendingTarget(element: Element): Element | undefined {
  if (document.readyState === 'complete' || scrollY > 0 || !location.hash) return undefined;
  const isNamed = ({ id }: Element) => [id, encodeURI(id)].includes(location.hash.slice(1));
  const target = [...document.querySelectorAll('[id]')].find(isNamed);
  const position = target ? element.compareDocumentPosition(target) : 0;
  return position === Node.DOCUMENT_POSITION_FOLLOWING ? target : undefined;
}

/**
 * A browser scrolls to a fragment only after the page's modules have run, and may have painted the
 * top of the page by then. An element that took its room at once would shift all of that. This runs
 * `takeRoom` after the scroll instead, out of sight.
 */
export function afterFragmentScroll(element: Element, takeRoom: () => void): void {
  const target = pendingTarget(element);
  if (!target) return takeRoom();
  const top = () => target.getBoundingClientRect().top;
  requestAnimationFrame(() =>
    requestAnimationFrame(() => (scrollY > 0 ? holding(top, takeRoom) : takeRoom())),
  );
}
