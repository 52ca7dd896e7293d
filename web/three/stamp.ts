/**
 * Most meshes have one material and no instances, pose or clipping. All that such a mesh's
 * triangles depend on fits one record, which compares several times as fast as a snapshot.
 */
import type { BufferGeometry, Material, Mesh } from 'three';
import { versionOf, type Attribute } from './attributes.ts';
import { positionOf, type RenderState } from './draws.ts';

export class Stamp {
  private readonly geometry: BufferGeometry;
  private readonly index: BufferGeometry['index'];
  private readonly indexVersion: number;
  private readonly indexCount: number;
  private readonly positionVersion: number;
  private readonly positionCount: number;
  private readonly start: number;
  private readonly count: number;
  private readonly layers: number;
  private readonly side: number;
  private readonly visible: boolean;

  private constructor(
    mesh: Mesh,
    private readonly state: RenderState,
    private readonly material: Material,
    private readonly position: Attribute,
  ) {
    const { index, drawRange } = (this.geometry = mesh.geometry);
    this.index = index;
    this.indexVersion = index?.version ?? 0;
    this.indexCount = index?.count ?? 0;
    this.positionVersion = versionOf(position);
    this.positionCount = position.count;
    this.start = drawRange.start;
    this.count = drawRange.count;
    this.layers = mesh.layers.mask;
    this.side = material.side;
    this.visible = material.visible;
  }

  /** None if more bears on the mesh than a stamp holds. The caller rules out instances and skins. */
  static of(mesh: Mesh, state: RenderState): Stamp | undefined {
    const material = mesh.material as Mesh['material'] | undefined;
    const position = positionOf(mesh.geometry);
    if (!position || !material || Array.isArray(material)) return undefined;
    if (state.overrideMaterial || state.clippingGroups.length > 0) return undefined;
    const stamp = new Stamp(mesh, state, material, position);
    return stamp.matches(mesh, state) ? stamp : undefined;
  }

  matches(mesh: Mesh, state: RenderState): boolean {
    const { geometry, material, index, position } = this;
    return (
      state === this.state &&
      mesh.geometry === geometry &&
      mesh.material === material &&
      mesh.layers.mask === this.layers &&
      mesh.morphTargetInfluences === undefined &&
      material.visible === this.visible &&
      material.side === this.side &&
      material.clippingPlanes === null &&
      geometry.index === index &&
      geometry.attributes.position === position &&
      geometry.drawRange.start === this.start &&
      geometry.drawRange.count === this.count &&
      (index === null ||
        (index.version === this.indexVersion && index.count === this.indexCount)) &&
      versionOf(position) === this.positionVersion &&
      position.count === this.positionCount
    );
  }
}
