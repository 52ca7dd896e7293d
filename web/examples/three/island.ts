// An ordinary three.js scene, which knows nothing of picking: a hierarchy that turns, instances,
// and a morph target.
import * as THREE from 'three';

export const ISLAND_RADIUS = 10;

/** What the reader can select and move. */
export interface Thing {
  name: string;
  /** Gives it one colour, or its own again. */
  paint(color: THREE.Color | undefined): void;
  readonly position: THREE.Vector3;
  /** Stops at the shore. */
  moveTo(position: THREE.Vector3): void;
}

type Part = THREE.Mesh<THREE.BufferGeometry, THREE.MeshLambertMaterial>;

const WHITE = '#f4f6fa';

function part(name: string, geometry: THREE.BufferGeometry, color: string): Part {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  mesh.name = name;
  mesh.castShadow = true;
  return mesh;
}

function ashore(position: THREE.Vector3): THREE.Vector3 {
  return position.clampLength(0, ISLAND_RADIUS - 0.5);
}

function turbine() {
  const tower = part(
    'tower',
    new THREE.CylinderGeometry(0.12, 0.24, 5).translate(0, 2.5, 0),
    WHITE,
  );
  const head = part('head', new THREE.CapsuleGeometry(0.24, 0.7).rotateX(Math.PI / 2), WHITE);
  const rotor = new THREE.Group();
  const shape = new THREE.SphereGeometry(1, 12, 16).scale(0.2, 1.15, 0.05).translate(0, 1.2, 0);
  const blades = [0, 1, 2].map((i) =>
    part(`blade ${String(i + 1)}`, shape, WHITE).rotateZ((2 * Math.PI * i) / 3),
  );
  tower.add(head.translateY(5).add(rotor.translateZ(0.5).add(...blades)));
  return { head, rotor, parts: [tower, head, ...blades] };
}

function flag() {
  const pole = part(
    'pole',
    new THREE.CylinderGeometry(0.05, 0.06, 3.6).translate(0, 1.8, 0),
    WHITE,
  );
  const sheet = new THREE.PlaneGeometry(2, 1.2, 24, 1).translate(1, 2.95, 0);
  sheet.morphAttributes.position = [0, Math.PI / 2].map((phase) => {
    const wave = sheet.attributes.position.clone();
    for (let i = 0; i < wave.count; i++) {
      const lift = 0.16 * wave.getX(i) * Math.sin(3 * wave.getX(i) + phase);
      wave.setXYZ(i, wave.getX(i), wave.getY(i) + lift / 2, lift);
    }
    return wave;
  });
  const cloth = part('cloth', sheet, '#e4572e');
  cloth.material.side = THREE.DoubleSide;
  cloth.material.flatShading = true;
  pole.add(cloth);
  return { cloth, parts: [pole, cloth] };
}

function forest(clearings: THREE.Vector3[]) {
  const places: THREE.Vector3[] = [];
  // A sunflower's spiral spreads them evenly.
  for (let i = 0; i < 170; i++) {
    const radius = (ISLAND_RADIUS - 0.7) * Math.sqrt(i / 170);
    const place = new THREE.Vector3().setFromCylindricalCoords(radius, 2.39996 * i, 0);
    if (clearings.every((clearing) => clearing.distanceTo(place) > 2)) places.push(place);
  }
  const outline = [0, 0, 0.07, 0, 0.07, 0.25, 0.45, 0.25, 0.18, 0.7, 0.33, 0.7, 0, 1.35];
  const profile = Array.from({ length: outline.length / 2 }, (_, i) =>
    new THREE.Vector2().fromArray(outline, 2 * i),
  );
  const material = new THREE.MeshLambertMaterial({ flatShading: true });
  const trees = new THREE.InstancedMesh(
    new THREE.LatheGeometry(profile, 7),
    material,
    places.length,
  );
  trees.castShadow = true;
  // Its bounding sphere would not follow the trees as they are moved.
  trees.frustumCulled = false;

  const things = places.map((place, id): Thing => {
    const size = 0.75 + 0.5 * THREE.MathUtils.seededRandom(id);
    const own = new THREE.Color().setHSL(0.3 + 0.12 * size, 0.45, 0.38, THREE.SRGBColorSpace);
    const matrix = new THREE.Matrix4().makeRotationY(id).scale(new THREE.Vector3(size, size, size));
    trees.setMatrixAt(id, matrix.setPosition(place));
    return {
      name: `Tree ${String(id)}`,
      paint(color = own) {
        trees.setColorAt(id, color);
        if (trees.instanceColor) trees.instanceColor.needsUpdate = true;
      },
      position: place,
      moveTo(position) {
        trees.setMatrixAt(id, matrix.setPosition(ashore(place.copy(position))));
        trees.instanceMatrix.needsUpdate = true;
      },
    };
  });
  return { trees, things };
}

function lights(): THREE.Light[] {
  const sun = new THREE.DirectionalLight('white', 1.9);
  sun.position.set(-9, 16, 11);
  sun.castShadow = true;
  sun.shadow.mapSize.set(1024, 1024);
  sun.shadow.radius = 2;
  Object.assign(sun.shadow.camera, { left: -12, right: 12, top: 12, bottom: -12 });
  return [sun, new THREE.HemisphereLight('white', '#8896ad', 1.5)];
}

export function createIsland() {
  const scene = new THREE.Scene().add(...lights());
  const shore = new THREE.CylinderGeometry(ISLAND_RADIUS, ISLAND_RADIUS - 0.4, 0.7, 96);
  const ground = part('Ground', shore.translate(0, -0.35, 0), '#a9c795');
  ground.castShadow = false;
  ground.receiveShadow = true;
  scene.add(ground);

  const owners = new Map<THREE.Object3D, Thing>();
  const clearings: THREE.Vector3[] = [];
  function stand(name: string, parts: Part[], x: number, z: number) {
    const [root] = parts;
    const colors = parts.map(({ material }) => material.color.clone());
    const thing: Thing = {
      name,
      paint(color) {
        parts.forEach(({ material }, i) => material.color.copy(color ?? colors[i]));
      },
      position: root.position,
      moveTo: (position) => void ashore(root.position.copy(position)),
    };
    for (const each of parts) owners.set(each, thing);
    clearings.push(root.position.set(x, 0, z));
    scene.add(root);
  }

  const turbines = [turbine(), turbine(), turbine()];
  stand('Turbine 1', turbines[0].parts, -6, 0.5);
  stand('Turbine 2', turbines[1].parts, -0.5, -4.5);
  stand('Turbine 3', turbines[2].parts, 6, -1.5);
  const { cloth, parts } = flag();
  stand('Flag', parts, 0.5, 4);
  const { trees, things } = forest(clearings);
  scene.add(trees);

  return {
    scene,
    things: [...new Set(owners.values()), ...things],
    thingOf(found: { object: THREE.Object3D; instanceId?: number | undefined }): Thing | undefined {
      return found.object === trees ? things[found.instanceId ?? 0] : owners.get(found.object);
    },
    animate(seconds: number) {
      turbines.forEach(({ head, rotor }, i) => {
        head.rotation.y = 0.5 * Math.sin(0.2 * seconds + i);
        rotor.rotation.z = i - 0.7 * seconds;
      });
      cloth.morphTargetInfluences = [Math.cos(3 * seconds), -Math.sin(3 * seconds)];
    },
  };
}

export type Island = ReturnType<typeof createIsland>;
