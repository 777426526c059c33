// Accounts as dots and links as lines, on the GPU.
import { BufferAttribute, BufferGeometry, LineSegments, Points, ShaderMaterial } from "../vendor/three.js";

const SHARED = `
  uniform float home, focus, pixels, depth, dark, opacity;
  varying vec3 tint;
  varying float fog;`;

// `home` is the camera's distance when all is in view, and `focus` its distance now.
const VERTEX = `${SHARED}
  attribute vec3 colour;
  attribute float size;
  varying float width;
  void main() {
    vec4 seen = modelViewMatrix * vec4(position, 1.0);
    gl_Position = projectionMatrix * seen;
    width = pixels * size * min(sqrt(home / max(-seen.z, 1e-4)), 4.0) + 1.0;
    gl_PointSize = width;
    tint = colour;
    fog = depth * clamp(0.03 + 1.5 * (-seen.z - focus) / home, 0.0, 0.55);
  }`;

const DOT = `${SHARED}
  varying float width;
  void main() {
    float inside = (0.5 - length(gl_PointCoord - 0.5)) * width;
    if (inside < 0.25 * depth) discard;
    float rim = (1.0 - smoothstep(0.9 * pixels, 1.9 * pixels, inside)) * smoothstep(4.0, 9.0, width / pixels);
    vec3 ground = mix(vec3(1.0), vec3(0.05, 0.06, 0.08), dark);
    vec3 body = mix(mix(0.93 * tint, 0.12 + 0.94 * tint, dark), ground, rim * 0.85);
    gl_FragColor = vec4(mix(body, ground, fog), clamp(inside, 0.0, 1.0) * 0.92);
  }`;

const LINE = `${SHARED}
  void main() { gl_FragColor = vec4(tint, opacity * (1.0 + 0.7 * dark) * (1.0 - fog)); }`;

export class Layers {
  uniforms = Object.fromEntries(
    ["home", "focus", "pixels", "depth", "dark", "opacity"].map((name) => [name, { value: 1 }]),
  );
  lines = this.#layer(LineSegments, LINE, 0);
  dots = this.#layer(Points, DOT, 1);

  #layer(Kind, fragmentShader, renderOrder) {
    const { uniforms } = this;
    const material = new ShaderMaterial({ uniforms, vertexShader: VERTEX, fragmentShader, transparent: true });
    material.depthWrite = Kind === Points;
    return Object.assign(new Kind(new BufferGeometry(), material), { renderOrder, frustumCulled: false });
  }

  set(values) {
    for (const [name, value] of Object.entries(values)) this.uniforms[name].value = Number(value);
  }

  /** See `cloudOf`. */
  show({ positions, colours, sizes, shown, links, deep }) {
    const attributes = {
      position: new BufferAttribute(positions, 3),
      colour: new BufferAttribute(colours, 3, true),
      size: new BufferAttribute(sizes, 1),
    };
    // The best-ranked are drawn last, on top.
    for (const [layer, index] of [[this.dots, shown.toReversed()], [this.lines, links]]) {
      layer.geometry.dispose();
      layer.geometry = Object.assign(new BufferGeometry(), { attributes });
      layer.geometry.setIndex(new BufferAttribute(Uint32Array.from(index), 1));
      layer.material.depthTest = deep;
    }
    this.set({ depth: deep, opacity: Math.min(0.35, 7 / Math.sqrt(links.length + shown.length / 2 + 1)) });
  }
}
