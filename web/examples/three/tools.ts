// Hover, drag and lasso: all the picking of this page.
import { Color, Plane, Raycaster, Vector2, Vector3, type Camera } from 'three';
import type { SceneIntersection, ScenePicker } from '../../three/index.ts';
import type { Island, Thing } from './island.ts';

const HOVERED = new Color('#ffbe1f');
const SELECTED = new Color('#4f86f7');

interface Page {
  canvas: HTMLCanvasElement;
  lasso: SVGPolygonElement;
  pointed: HTMLElement;
  selected: HTMLElement;
}

/** What a press does until it is released. */
type Gesture = (x: number, y: number) => void;

function write(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Returns a function to call each frame, since things move under a pointer that does not. */
export function addTools(page: Page, island: Island, camera: Camera, picker: ScenePicker) {
  const { canvas } = page;
  let pointer: PointerEvent | undefined;
  let gesture: Gesture | undefined;
  let hovered: Thing | undefined;
  let selection = new Set<Thing>();

  function pick({ offsetX, offsetY, pointerType }: PointerEvent): SceneIntersection | null {
    const hit = picker.pick(offsetX, offsetY);
    if (pointerType !== 'touch' || (hit && island.thingOf(hit))) return hit;
    // A finger is forgiven a few pixels, which the ground would otherwise take.
    const filter = (object: SceneIntersection['object']) => object !== hit?.object;
    return picker.pick(offsetX, offsetY, { radius: 8, filter }) ?? hit;
  }

  /** Moves the selection so that the point that was grabbed stays under the pointer. */
  function drag(event: PointerEvent, grabbed: Vector3): Gesture {
    const plane = new Plane(new Vector3(0, 1, 0), -grabbed.y);
    const raycaster = new Raycaster();
    const onPlane = (x: number, y: number) => {
      const { clientWidth, clientHeight } = canvas;
      const centred = new Vector2((2 * x) / clientWidth - 1, 1 - (2 * y) / clientHeight);
      raycaster.setFromCamera(centred, camera);
      return raycaster.ray.intersectPlane(plane, new Vector3());
    };
    const from = onPlane(event.offsetX, event.offsetY) ?? grabbed;
    const held = [...selection].map((thing) => ({
      thing,
      offset: thing.position.clone().sub(from),
    }));
    return (x, y) => {
      const to = onPlane(x, y);
      if (!to) return;
      for (const { thing, offset } of held) thing.moveTo(to.clone().add(offset));
    };
  }

  function lasso({ offsetX, offsetY }: PointerEvent): Gesture {
    const xy = [offsetX, offsetY];
    return (x, y) => {
      xy.push(x, y);
      page.lasso.setAttribute('points', xy.join(' '));
      // Two points would be a rectangle.
      if (xy.length < 6) return;
      selection = new Set(picker.pickRegion(xy).flatMap((found) => island.thingOf(found) ?? []));
    };
  }

  function release(): void {
    gesture = undefined;
    page.lasso.removeAttribute('points');
  }

  function describe(hit: SceneIntersection | null): string {
    if (!hit) return pointer ? 'Sky' : 'Point at something';
    const name = [hovered?.name, hit.object.name].filter(Boolean).join(', ');
    return `${name} · triangle ${String(hit.faceIndex)} · ${hit.distance.toFixed(1)} away`;
  }

  function hover(): SceneIntersection | null {
    const hit = pointer ? pick(pointer) : null;
    hovered = hit ? island.thingOf(hit) : undefined;
    write(page.pointed, describe(hit));
    return hit;
  }

  canvas.addEventListener('pointerdown', (event) => {
    // A second finger, or another button, turns the view.
    release();
    if (!event.isPrimary || event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointer = event;
    const hit = hover();
    if (!hovered || !selection.has(hovered)) selection = new Set(hovered ? [hovered] : []);
    gesture = hit && hovered ? drag(event, hit.point) : lasso(event);
  });
  canvas.addEventListener('pointermove', (event) => {
    if (!event.isPrimary) return;
    pointer = event;
    gesture?.(event.offsetX, event.offsetY);
  });
  canvas.addEventListener('pointerup', release);
  canvas.addEventListener('pointercancel', release);
  canvas.addEventListener('pointerleave', (event) => {
    // A finger leaves as soon as it lifts, before its answer could be read.
    if (event.pointerType !== 'touch') pointer = undefined;
  });

  return () => {
    if (!gesture) hover();
    for (const thing of island.things) {
      thing.paint(selection.has(thing) ? SELECTED : thing === hovered ? HOVERED : undefined);
    }
    canvas.style.cursor = hovered ? (gesture ? 'grabbing' : 'grab') : 'crosshair';
    write(page.selected, selection.size > 0 ? `${String(selection.size)} selected` : '');
  };
}
