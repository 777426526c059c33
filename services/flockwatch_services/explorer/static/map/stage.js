// The camera and its controls. It draws only when something has changed.
import {
  MOUSE, Matrix4, OrbitControls, PerspectiveCamera, Scene, TOUCH, Vector3, WebGLRenderer,
} from "../vendor/three.js";
import { Layers } from "./layers.js";

const FIELD = 32;
const SLOPE = Math.tan((FIELD / 360) * Math.PI);
const FLIGHT = 450;
const MARGIN = 34;
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

export class Stage {
  moved = false; // by the user, since the last `frame`
  #layers = new Layers();
  #scene = new Scene().add(this.#layers.lines, this.#layers.dots);
  #camera = new PerspectiveCamera(FIELD, 1, 0.01, 100);
  #renderer; #controls; #observer; #onDraw; #cloud; #box; #flight; #pending; #width; #height; #home;

  /** Throws without WebGL. `onDraw` gets a `View` after each drawing. */
  constructor(canvas, onDraw) {
    this.#onDraw = onDraw;
    this.#renderer = new WebGLRenderer({ canvas, alpha: true });
    this.#controls = Object.assign(new OrbitControls(this.#camera, canvas), { zoomToCursor: true });
    this.#controls.addEventListener("change", () => this.#drawSoon());
    this.#controls.addEventListener("start", () => (this.#flight = null));
    this.#controls.addEventListener("end", () => (this.moved = true));
    canvas.addEventListener("webglcontextrestored", () => this.#drawSoon());
    this.#observer = new ResizeObserver(() => this.#resize());
    this.#observer.observe(canvas);
    this.#resize();
  }

  close() {
    cancelAnimationFrame(this.#pending);
    this.#observer.disconnect();
    this.#controls.dispose();
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }

  show(cloud, dark) {
    if (cloud !== this.#cloud) this.#layers.show(cloud);
    this.#cloud = cloud;
    this.#layers.set({ dark });
    this.#controls.mouseButtons.LEFT = cloud.deep ? MOUSE.ROTATE : MOUSE.PAN;
    this.#controls.touches.ONE = cloud.deep ? TOUCH.ROTATE : TOUCH.PAN;
    this.#controls.enableRotate = cloud.deep;
    this.#drawSoon();
  }

  /** Bring a box into view. */
  frame(box = this.#box, fly = Boolean(this.#box)) {
    this.#box = box;
    this.moved = false;
    const { deep } = this.#cloud;
    const [x, y, z] = box.half;
    const room = (side) => Math.max(side - 2 * MARGIN, side * 0.92 - 24, 1) / this.#height;
    this.#home = Math.max(x / room(this.#width), y / room(this.#height - 24)) / SLOPE + (deep ? 0.4 * z : 0);
    Object.assign(this.#controls, { minDistance: this.#home / 100, maxDistance: Math.max(4 * this.#home, 12) });
    const target = new Vector3(...box.centre);
    const eye = new Vector3(...(deep ? [0.12, 0.1, 1] : [0, 0, 1])).setLength(this.#home).add(target);
    const duration = fly && !STILL.matches ? FLIGHT : 0;
    const from = [this.#camera.position.clone(), this.#controls.target.clone()];
    this.#flight = { from, to: [eye, target], start: performance.now(), duration };
    this.#drawSoon();
  }

  zoom(factor) {
    this.#controls.dollyIn(1 / factor);
    this.moved = true;
  }

  /** One step right and down; in 3D it turns, unless it is to `slide`. */
  step(right, down, slide) {
    if (this.#cloud.deep && !slide) {
      this.#controls.rotateLeft(-0.15 * right);
      this.#controls.rotateUp(-0.15 * down);
    } else {
      this.#controls.pan(-60 * right, -60 * down);
    }
    this.moved = true;
  }

  #resize() {
    const { clientWidth, clientHeight } = this.#renderer.domElement;
    if (!clientWidth || !clientHeight || (clientWidth === this.#width && clientHeight === this.#height)) return;
    [this.#width, this.#height] = [clientWidth, clientHeight];
    this.#renderer.setDrawingBufferSize(clientWidth, clientHeight, Math.min(devicePixelRatio, 2));
    this.#camera.aspect = clientWidth / clientHeight;
    if (this.#box && !this.moved) this.frame(this.#box, false);
    if (this.#box) this.#drawSoon();
  }

  #drawSoon() {
    this.#pending ??= requestAnimationFrame(() => {
      if (this.#flight) this.#fly();
      this.#pending = null;
      this.#draw();
      if (this.#flight) this.#drawSoon();
    });
  }

  #fly() {
    const { from, to, start, duration } = this.#flight;
    const share = duration ? Math.min(1, (performance.now() - start) / duration) : 1;
    const eased = 1 - (1 - share) ** 3;
    [this.#camera.position, this.#controls.target].forEach((point, at) => point.lerpVectors(from[at], to[at], eased));
    this.#camera.lookAt(this.#controls.target);
    if (share === 1) this.#flight = null;
  }

  #draw() {
    const focus = this.#controls.getDistance();
    const scale = Math.min(1.15, Math.max(0.6, Math.min(this.#width, this.#height) / 720));
    Object.assign(this.#camera, { near: focus / 50, far: focus + 20 }).updateProjectionMatrix();
    this.#layers.set({ home: this.#home, focus, pixels: this.#renderer.getPixelRatio() * scale });
    this.#renderer.render(this.#scene, this.#camera);
    const matrix = new Matrix4().multiplyMatrices(this.#camera.projectionMatrix, this.#camera.matrixWorldInverse);
    const sizes = { width: this.#width, height: this.#height, home: this.#home, zoom: this.#home / focus, scale };
    this.#onDraw(new View(this.#cloud, matrix.elements, sizes));
  }
}

/** Where things were on the screen in one drawing. */
class View {
  constructor(cloud, matrix, sizes) {
    Object.assign(this, { cloud, matrix }, sizes);
  }

  /** {x, y, depth, unit}, where `unit` is the pixels for a length of 1; null behind the camera. */
  project(x, y, z) {
    const m = this.matrix;
    const depth = m[3] * x + m[7] * y + m[11] * z + m[15];
    if (depth <= 0) return null;
    return {
      x: (this.width / 2) * (1 + (m[0] * x + m[4] * y + m[8] * z + m[12]) / depth),
      y: (this.height / 2) * (1 - (m[1] * x + m[5] * y + m[9] * z + m[13]) / depth),
      depth,
      unit: this.height / (2 * SLOPE * depth),
    };
  }

  /** An account's dot: `project`, with its radius as the shader draws it. */
  dot(place) {
    const { positions, sizes } = this.cloud;
    const spot = this.project(positions[3 * place], positions[3 * place + 1], positions[3 * place + 2]);
    if (spot) spot.radius = (this.scale * sizes[place] * Math.min(Math.sqrt(this.home / spot.depth), 4)) / 2;
    return spot;
  }

  /** The account at a point, if any: the best-ranked that covers it, or else the nearest. */
  accountAt(x, y) {
    let [best, nearest] = [null, 5];
    for (const place of this.cloud.shown) {
      const spot = this.dot(place);
      const gap = spot ? Math.hypot(spot.x - x, spot.y - y) - spot.radius : Infinity;
      if (gap <= 0) return place;
      if (gap < nearest) [best, nearest] = [place, gap];
    }
    return best;
  }
}
