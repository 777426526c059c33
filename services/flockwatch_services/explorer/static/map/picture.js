// A cloud of accounts to turn, move and zoom, with groups and names on it.
import { useSession } from "../core/session.js";
import { IconButton } from "../parts/icons.js";
import { Dot } from "../parts/names.js";
import { Empty } from "../parts/states.js";
import { html, useLayoutEffect, useMemo, useRef, useState } from "../vendor/preact.js";
import { labelsFor, projected } from "./labels.js";
import { Stage } from "./stage.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 };
const MAX_DISCS = 600;
const NAMING_ZOOM = 1.9;

function useStage(canvas, cloud, box, subject) {
  const { dark } = useSession();
  const stage = useRef();
  const framed = useRef();
  const [view, setView] = useState(null);
  const [unable, setUnable] = useState(false);
  useLayoutEffect(() => {
    try {
      stage.current = new Stage(canvas.current, setView);
    } catch {
      setUnable(true);
    }
    return () => stage.current?.close();
  }, []);
  useLayoutEffect(() => {
    if (!stage.current) return;
    stage.current.show(cloud, dark);
    // A new snapshot leaves the camera alone, unless the user has too and the map has outgrown it.
    const fresh = framed.current?.subject !== subject;
    if (fresh || (!stage.current.moved && differs(framed.current.box, box))) {
      stage.current.frame(box);
      framed.current = { subject, box };
    }
  }, [cloud, dark, subject]);
  return { stage, view, unable };
}

function differs(a, b) {
  const change = (axis) => Math.abs(a.half[axis] - b.half[axis]) + Math.abs(a.centre[axis] - b.centre[axis]);
  return [0, 1].some((axis) => change(axis) > 0.06 * a.half[axis]);
}

/**
 * A group is {key, name, colour, position, radius, href, note, faint}. `describe(place)` gives an
 * account's {name, note, href}. The camera frames `box` whenever `subject` changes.
 */
export function Picture({ label, cloud, box, subject, groups, describe, named }) {
  const canvas = useRef();
  const pressed = useRef();
  const { stage, view, unable } = useStage(canvas, cloud, box, subject);
  const [pointer, setPointer] = useState(null);
  const current = view?.cloud === cloud;
  const discs = useMemo(() => (current ? projected(view, groups).slice(0, MAX_DISCS) : []), [view, groups]);
  const labels = useMemo(() => {
    const nameAt = current && (named || view.zoom > NAMING_ZOOM) && ((place) => describe(place).name);
    return current ? labelsFor(view, discs, nameAt) : [];
  }, [discs]);
  const under = (point) => (current && point ? thingAt(view, discs, describe, point) : null);
  const hovered = useMemo(() => under(pointer), [pointer, discs]);
  const pointOf = (event) => ({ x: event.offsetX, y: event.offsetY });

  function onClick(event) {
    const dragged = Math.hypot(event.offsetX - pressed.current.x, event.offsetY - pressed.current.y) > 4;
    const href = !dragged && under(pointOf(event))?.href;
    if (href) location.assign(href);
  }
  function onKeyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (ARROWS[event.key]) stage.current.step(...ARROWS[event.key], event.shiftKey);
    else if (ZOOMS[event.key]) stage.current.zoom(ZOOMS[event.key]);
    else if (event.key === "0") stage.current.frame(box);
    else return;
    event.preventDefault();
  }

  function onWheel(event) {
    const passing = canvas.current.closest(".inset") && document.activeElement !== canvas.current && !event.ctrlKey;
    if (passing) event.stopPropagation(); // the user is scrolling the page around it
  }

  /** A label that comes under the pointer must not end the zoom. */
  function onLabelWheel(event) {
    event.preventDefault();
    canvas.current.dispatchEvent(new WheelEvent("wheel", event));
  }

  if (unable) {
    return html`<${Empty} title="This browser cannot draw the map">It needs WebGL 2. The lists work without it.<//>`;
  }
  return html`<div class="picture" onWheelCapture=${onWheel}
    aria-busy=${!current} data-accounts=${current ? cloud.shown.length : null}>
    <svg aria-hidden="true">
      ${discs.map(({ key, x, y, r, colour, faint }) => r > 0 && html`<circle key=${key} cx=${x} cy=${y} r=${r}
        class="disc ${faint ? "faint" : ""} ${hovered?.href && hovered.group === key ? "hovered" : ""}" color=${colour} />`)}
    </svg>
    <canvas ref=${canvas} tabindex="0" role="img" data-link=${hovered?.href ? "" : null}
      aria-label="${label}. Arrow keys move it, plus and minus zoom, and 0 shows it all."
      onPointerDown=${(event) => (pressed.current = pointOf(event))} onClick=${onClick} onKeyDown=${onKeyDown}
      onPointerMove=${(event) => setPointer(event.buttons ? null : pointOf(event))}
      onPointerLeave=${() => setPointer(null)}></canvas>
    <div class="labels" aria-hidden="true" onWheel=${onLabelWheel}>
      ${labels.map((each) => html`<${Label} ...${each} />`)}
    </div>
    ${hovered && html`<${Hint} ...${hovered} pointer=${pointer} view=${view} />`}
    <div class="camera">
      <${IconButton} name="plus" label="Zoom in" onClick=${() => stage.current.zoom(ZOOMS["+"])} />
      <${IconButton} name="minus" label="Zoom out" onClick=${() => stage.current.zoom(ZOOMS["-"])} />
      <${IconButton} name="fit" label="Show it all" onClick=${() => stage.current.frame(box)} />
    </div>
  </div>`;
}

function thingAt(view, discs, describe, { x, y }) {
  const place = view.accountAt(x, y);
  if (place !== null) return { ...describe(place), spot: view.dot(place) };
  const covering = discs.filter((disc) => disc.href && Math.hypot(disc.x - x, disc.y - y) <= disc.r);
  const front = covering.sort((a, b) => a.depth - b.depth)[0];
  return front && { name: front.name, note: front.note, href: front.href, group: front.key };
}

function Label({ text, x, y, group }) {
  const style = { translate: `calc(${Math.round(x)}px - 50%) calc(${Math.round(y)}px - 50%)` };
  if (!group) return html`<bdi class="account-label" style=${style}>${text}</bdi>`;
  return html`<a class="group-label ${group.faint ? "faint" : ""}" style=${style} href=${group.href} tabindex="-1">
    <${Dot} colour=${group.colour} /><bdi>${text}</bdi>
  </a>`;
}

function Hint({ name, note, spot, pointer: { x, y }, view }) {
  const across = x > Math.max(view.width / 2, view.width - 320) ? { right: `${view.width - x + 14}px` } : { left: `${x + 14}px` };
  const down = y > view.height - 90 ? { bottom: `${view.height - y + 14}px` } : { top: `${y + 14}px` };
  return html`
    ${spot && html`<svg aria-hidden="true"><circle class="ring" cx=${spot.x} cy=${spot.y} r=${spot.radius + 3} /></svg>`}
    <div class="hint" role="tooltip" style=${{ ...across, ...down }}>
      <bdi class="name">${name}</bdi>${note.filter(Boolean).map((line) => html`<bdi class="note">${line}</bdi>`)}
    </div>`;
}
