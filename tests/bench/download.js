// What a visitor downloads, gzipped: our files as they ship, and the peers tree-shaken and minified.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { DIST } from '../support/paths.js';

const gzipped = (bytes) => gzipSync(bytes, { level: 9 }).length;
const shipped = (...files) =>
  files.reduce((sum, file) => sum + gzipped(readFileSync(join(DIST, file))), 0);

async function bundled(...lines) {
  const { outputFiles } = await build({
    stdin: { contents: lines.join('\n'), resolveDir: fileURLToPath(new URL('.', import.meta.url)) },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    // Babylon.js loads some code on demand, which is not counted against it.
    supported: { 'dynamic-import': true },
    plugins: [
      {
        name: 'leave-lazy-code-out',
        setup: (bundler) =>
          bundler.onResolve({ filter: /./ }, ({ kind }) =>
            kind === 'dynamic-import' ? { external: true } : undefined,
          ),
      },
    ],
  });
  return gzipped(outputFiles[0].contents);
}

const THREE_PICKING = `export { BoxGeometry, InstancedMesh, MeshBasicMaterial, PerspectiveCamera,
  Raycaster, Vector2 } from 'three';`;
const THREE_DRAWING = `export { AmbientLight, DirectionalLight, MeshLambertMaterial, Scene,
  WebGLRenderer } from 'three';
  export { OrbitControls } from 'three/addons/controls/OrbitControls.js';`;
const BABYLON_DRAWING = `export { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
  export { Engine } from '@babylonjs/core/Engines/engine.js';
  export { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
  export { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
  export { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
  export { Scene } from '@babylonjs/core/scene.js';
  import '@babylonjs/core/Culling/ray.js';
  import '@babylonjs/core/Meshes/thinInstanceMesh.js';`;

/** Bytes by title, for picking alone and for a page that also draws. Ours come first. */
export async function measureDownloads() {
  return {
    picker: {
      raypick: shipped('raypick.js', 'picker.wasm'),
      'raypick and raypick/three, without three.js': shipped(
        'raypick.js',
        'picker.wasm',
        'three.js',
      ),
      'three.js': await bundled(THREE_PICKING),
      'three.js and three-mesh-bvh': await bundled(
        THREE_PICKING,
        `export { ObjectBVH } from 'three-mesh-bvh';`,
      ),
      'three.js and @three.ez/instanced-mesh': await bundled(
        THREE_PICKING,
        `export { InstancedMesh2 } from '@three.ez/instanced-mesh';`,
      ),
      Rapier: await bundled(`export { default } from '@dimforge/rapier3d-simd-compat';`),
    },
    element: {
      raypick: shipped('element.js', 'app.wasm'),
      'three.js': await bundled(THREE_PICKING, THREE_DRAWING),
      'Babylon.js': await bundled(BABYLON_DRAWING),
    },
  };
}
