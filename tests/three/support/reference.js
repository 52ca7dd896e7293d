// Every crossing that is drawn, by three.js's own raycast, corrected to what its renderer does.

export function raycasterAt(THREE, camera, { width, height }, x, y) {
  const raycaster = new THREE.Raycaster();
  raycaster.setFromCamera(new THREE.Vector2((2 * x) / width - 1, 1 - (2 * y) / height), camera);
  raycaster.layers.mask = camera.layers.mask;
  const cosine = raycaster.ray.direction.dot(camera.getWorldDirection(new THREE.Vector3()));
  return Object.assign(raycaster, { near: camera.near / cosine, far: camera.far / cosine });
}

function isDrawn(THREE, hit, sides, direction) {
  const { object, face, point } = hit;
  const material = Array.isArray(object.material)
    ? object.material[face.materialIndex]
    : object.material;
  if (!material.visible) return false;

  const cut = (material.clippingPlanes ?? []).map((plane) => plane.distanceToPoint(point) < 0);
  if (cut.includes(true) && !(material.clipIntersection && cut.includes(false))) return false;

  const instance = new THREE.Matrix4();
  const id = hit.instanceId ?? hit.batchId;
  if (id !== undefined) object.getMatrixAt(id, instance);
  const toWorld = new THREE.Matrix3().getNormalMatrix(
    object.matrixWorld.clone().multiply(instance),
  );
  const facing = face.normal.clone().applyMatrix3(toWorld).dot(direction) < 0;
  const side = facing === instance.determinant() > 0 ? THREE.FrontSide : THREE.BackSide;
  return [side, THREE.DoubleSide].includes(sides.get(material));
}

export function drawnCrossings(THREE, scene, raycaster) {
  const hits = [];
  scene.traverseVisible((object) => {
    if (!object.isMesh || !object.layers.test(raycaster.layers)) return;
    const sides = new Map([object.material].flat().map((material) => [material, material.side]));
    for (const material of sides.keys()) material.side = THREE.DoubleSide;
    const found = raycaster.intersectObject(object, false);
    for (const [material, side] of sides) material.side = side;
    hits.push(...found.filter((hit) => isDrawn(THREE, hit, sides, raycaster.ray.direction)));
  });
  return hits.sort((a, b) => a.distance - b.distance);
}

/** An intersection as plain numbers. */
export function summary(hit) {
  if (!hit) return null;
  const { object, distance, faceIndex, instanceId, batchId, face } = hit;
  const vectors = ['point', 'uv', 'uv1', 'normal', 'barycoord'].map((key) => [
    key,
    hit[key]?.toArray(),
  ]);
  return {
    ...{ object: object.id, distance, faceIndex, instanceId, batchId },
    face: face && { ...face, normal: face.normal.toArray() },
    ...Object.fromEntries(vectors),
  };
}
