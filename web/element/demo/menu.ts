/**
 * After a choice with the mouse, gives the keys back to `scene`. A keyboard's arrows change a closed
 * menu at each press, and a screen reader must keep its place, so both leave the focus alone.
 */
export function refocusAfterChoice(menu: HTMLSelectElement, scene: HTMLElement): void {
  let byMouse = false;
  menu.addEventListener('pointerdown', ({ pointerType }) => (byMouse = pointerType === 'mouse'));
  menu.addEventListener('keydown', () => (byMouse = false));
  // A clicked menu shows a focus ring, which would otherwise pass to the scene.
  const options = { preventScroll: true, focusVisible: false };
  menu.addEventListener('change', () => byMouse && scene.focus(options));
}
