/**
 * Calls `done` after a choice that was made by pointing, so that the keys can go back to the scene.
 * A keyboard's arrows change a closed menu at each press, and must keep it.
 */
export function afterPointedChoice(menu: HTMLSelectElement, done: () => void): void {
  let byKeys = false;
  menu.addEventListener('keydown', () => (byKeys = true));
  menu.addEventListener('pointerdown', () => (byKeys = false));
  menu.addEventListener('change', () => byKeys || done());
}
