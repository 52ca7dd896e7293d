// The text of the `scene` attribute. Stored pages and links depend on it: see docs/scenes.md.

export const LONGEST_SCENE = 1_000_000;

export const SCENE_EXPECTED = {
  en: 'JSON of the form {"cubes": […], "meshes": […], "camera": {…}}',
  zh: '形如 {"cubes": […], "meshes": […], "camera": {…}} 的 JSON',
};

export interface SceneValue {
  /** As `snapshot()` writes it, without the author's spacing. */
  text: string;
  /** The view checks this when it takes it. */
  data: unknown;
}

/** Typed arrays are written as the lists that they are. */
export function sceneText(scene: object): string {
  return JSON.stringify(scene, (_key, value: unknown) =>
    ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value,
  );
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // An editor may have curled every quotation mark. Among straight ones, they are a label's own.
    if (text.includes('"') || !/[“”]/.test(text)) throw error;
    return JSON.parse(text.replace(/[“”]/g, '"'));
  }
}

/** Throws an error that says where the fault is. */
export function readScene(text: string): SceneValue {
  if (text.length > LONGEST_SCENE) {
    const most = LONGEST_SCENE.toLocaleString('en');
    throw new RangeError(
      `It has ${text.length} characters, and the limit is ${most}. A script can give more to setCubes() and addMesh().`,
    );
  }
  const data = parse(text.trim());
  return { text: JSON.stringify(data), data };
}
