// Who takes part. Each JavaScript contestant is a module of this folder whose default export is a
// class with:
//   build(scene)            from matrices or a mesh to a state that can answer; may be async
//   pick(x, y)              the library's own nearest hit, or a falsy value
//   idOf(hit)               the cube, or in a mesh scene the triangle
//   distanceOf(hit)         from the eye
//   moveOne(id, matrices)   takes that cube's matrix from the array
//   moveAll(matrices)
// and optionally pickMany, pickRect, prepareToMove (not timed), livesThroughDrift and dispose.
// `tree` marks those that build and refit one.
export const CONTESTANTS = {
  raypick: { title: 'raypick', tree: true, meshes: true },
  three: { title: 'three.js Raycaster', package: 'three' },
  // Its triangles reach 0.001 of an edge past their borders, which is 0.002 of a cube's half edge.
  babylon: { title: 'Babylon.js scene.pick', package: '@babylonjs/core', overhang: 0.002 },
  'three-ez': {
    title: '@three.ez/instanced-mesh',
    package: '@three.ez/instanced-mesh',
    tree: true,
  },
  'object-bvh': { title: 'three-mesh-bvh ObjectBVH', package: 'three-mesh-bvh', tree: true },
  'mesh-bvh': {
    title: 'three-mesh-bvh MeshBVH',
    package: 'three-mesh-bvh',
    tree: true,
    meshes: true,
  },
  'mesh-bvh-sah': {
    title: 'three-mesh-bvh MeshBVH, SAH',
    package: 'three-mesh-bvh',
    tree: true,
    meshes: true,
  },
  rapier: { title: 'Rapier', package: '@dimforge/rapier3d-simd-compat', tree: true },
  // Its fastest mode is not watertight: a ray can slip between two faces of a cube.
  embree: { title: 'Embree (native)', native: true, meshes: true, leaks: true },
};

/** A peer is what a web programmer could use in raypick's place. */
export const isPeer = (name) => name !== 'raypick' && !CONTESTANTS[name].native;
