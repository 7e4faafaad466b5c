/** The tiles of land as three.js meshes, and the shader that lights and fogs them. */
import { Box3, BufferAttribute, BufferGeometry, Color, Group, Mesh, ShaderMaterial, Sphere, Vector3 } from 'three';
import { MAX_SIGHT, type Surface, type Tile } from '../messages.ts';

const vertexShader = /* glsl */ `
  attribute vec4 paint;
  varying vec4 colour;
  varying vec3 place;
  void main() {
    colour = paint;
    place = position;
    gl_Position = projectionMatrix * viewMatrix * vec4(position, 1.0);
  }`;

const fragmentShader = /* glsl */ `
  uniform vec3 light, haze, centre;
  uniform float reach, grain;
  varying vec4 colour;
  varying vec3 place;
  void main() {
    float away = distance(place, cameraPosition);
    vec3 lit = colour.rgb * (colour.a == 0.0 ? vec3(1.0) : light);
    #ifdef CLEAR
      // A cloud next to the camera would hide everything.
      float alpha = colour.a * smoothstep(2.0, 14.0, away);
    #else
      float alpha = 1.0;
      // Merged faces hide where one block ends, so each block gets a shade of its own and a faint edge.
      vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
      vec3 cell = fract(floor(place - 0.01 * normal) * vec3(0.1031, 0.1130, 0.0973));
      cell += dot(cell, cell.yzx + 33.33);
      vec3 edges = abs(fract(place) - 0.5) * (1.0 - abs(normal));
      float edge = smoothstep(0.44, 0.5, max(edges.x, max(edges.y, edges.z))) * (1.0 - smoothstep(20.0, 70.0, away));
      lit *= 1.0 + grain * (fract((cell.x + cell.y) * cell.z) - 0.5) - 0.1 * edge;
    #endif
    float fog = max(smoothstep(0.7, 1.0, distance(place.xz, centre.xz) / reach), smoothstep(0.7, 1.0, away / ${MAX_SIGHT}.0));
    gl_FragColor = vec4(mix(lit, haze, fog), alpha);
  }`;

export class Land extends Group {
  readonly uniforms = {
    light: { value: new Color() },
    haze: { value: new Color() },
    centre: { value: new Vector3() },
    /** Blocks from the centre to where the fog is whole. */
    reach: { value: 1 },
    /** How much blocks of one material differ in brightness. */
    grain: { value: 0 },
  };
  /** Grows by the blocks of each tile that is drawn. */
  blocksDrawn = 0;

  readonly #opaque = new ShaderMaterial({ uniforms: this.uniforms, vertexShader, fragmentShader });
  readonly #clear = new ShaderMaterial({
    uniforms: this.uniforms,
    vertexShader,
    fragmentShader,
    defines: { CLEAR: true },
    transparent: true,
    depthWrite: false,
  });
  readonly #meshes = new Map<string, Mesh[]>();

  put({ key, box, blocks, opaque, clear }: Tile): void {
    this.drop(key);
    const bounds = new Box3(new Vector3(...box.low), new Vector3(...box.high)).getBoundingSphere(new Sphere());
    const meshOf = ({ positions, colours, indices }: Surface, material: ShaderMaterial): Mesh[] => {
      if (indices.length === 0) return [];
      const geometry = new BufferGeometry()
        .setAttribute('position', new BufferAttribute(positions, 3))
        .setAttribute('paint', new BufferAttribute(colours, 4, true))
        .setIndex(new BufferAttribute(indices, 1));
      geometry.boundingSphere = bounds;
      const mesh = new Mesh(geometry, material);
      mesh.matrixAutoUpdate = false;
      this.add(mesh);
      return [mesh];
    };
    const meshes = [...meshOf(opaque, this.#opaque), ...meshOf(clear, this.#clear)];
    if (meshes.length === 0) return;
    meshes[0].onBeforeRender = () => {
      this.blocksDrawn += blocks;
    };
    meshes[0].userData.blocks = blocks;
    this.#meshes.set(key, meshes);
  }

  drop(key: string): void {
    for (const mesh of this.#meshes.get(key) ?? []) mesh.removeFromParent().geometry.dispose();
    this.#meshes.delete(key);
  }

  dropAll(): void {
    for (const key of this.#meshes.keys()) this.drop(key);
  }

  get blocksHeld(): number {
    return [...this.#meshes.values()].reduce((sum, [mesh]) => sum + mesh.userData.blocks, 0);
  }

  get tiles(): number {
    return this.#meshes.size;
  }
}
