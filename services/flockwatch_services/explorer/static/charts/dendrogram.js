// Segments joined by the audience that they share, with a cut that can be dragged.
import { changed } from "../core/address.js";
import { largest } from "../core/columns.js";
import { precise, shortened } from "../core/format.js";
import { useSession } from "../core/session.js";
import { useWidth } from "../core/size.js";
import { scaleLinear } from "../vendor/d3.js";
import { html } from "../vendor/preact.js";

const [ROW, TOP, LEFT] = [26, 46, 14];

/** The nodes by number, and the groups that a cut leaves. A merge is never below its parts. */
export function cutAt({ leaves, merges }, cut) {
  const nodes = new Map(leaves.map((leaf, row) => [leaf.segment, { y: TOP + ROW * row, height: 0, parts: [] }]));
  for (const { node, left, right, height } of merges) {
    const parts = [nodes.get(left), nodes.get(right)];
    const y = (parts[0].y + parts[1].y) / 2;
    nodes.set(node, { y, parts, height: Math.max(height, ...parts.map((part) => part.height)) });
  }
  let groups = 0;
  function paint(node, inherited) {
    node.group = inherited ?? (node.height <= cut ? groups++ : null);
    for (const part of node.parts.toSorted((a, b) => a.y - b.y)) paint(part, node.group);
  }
  paint([...nodes.values()].at(-1), null);
  return { nodes, groups };
}

export function Dendrogram({ leaves, nodes, cut, onCut, chosen }) {
  const { colourAt } = useSession();
  const [element, width] = useWidth();
  const tips = Math.round(width * (width < 560 ? 0.4 : 0.52));
  const merges = [...nodes.values()].filter(({ parts }) => parts.length);
  // The axis spans only the merges, which often lie close together far from 0.
  const heights = merges.map(({ height }) => height);
  const [low, high] = [Math.min(...heights, 1e9), largest(heights, 1e-9)];
  const margin = (high - low || high) / 8;
  const x = scaleLinear([high + margin / 3, Math.max(0, low - margin)], [LEFT, tips]).clamp(true);
  const bottom = TOP + ROW * (leaves.length - 0.5);
  function drag(event) {
    if (event.type === "pointerdown") event.currentTarget.setPointerCapture(event.pointerId);
    const left = element.current.getBoundingClientRect().left;
    if (event.buttons) onCut(x.invert(event.clientX - left));
  }
  return html`<div ref=${element}>
    <svg class="chart dendrogram" width=${width} height=${bottom + 4} role="group" aria-label="Dendrogram">
      ${x.ticks(width < 560 ? 3 : 5).map((value) => html`
        <line class="rule" x1=${x(value)} x2=${x(value)} y1=${TOP - 22} y2=${bottom} />
        <text class="tick" x=${x(value)} y="12" text-anchor="middle">${precise(value)}</text>`)}
      ${merges.flatMap((merge) => merge.parts.map((part) => html`<path class="joint"
        stroke=${merge.group === null ? "var(--faint)" : colourAt(merge.group)}
        d="M${x(merge.height)} ${merge.y}V${part.y}H${x(part.height)}" />`))}
      ${leaves.map(({ segment, name, size }) => html`<a href=${changed({ segment, from: null })} class="leaf"
        aria-current=${segment === chosen || null} transform="translate(${tips} ${nodes.get(segment).y})">
        <title>${name}</title>
        <rect x="8" y=${-ROW / 2} width=${Math.max(0, width - tips - 8)} height=${ROW} rx="6" />
        <circle r="4.5" fill=${colourAt(nodes.get(segment).group)} />
        <text x="15" y="4">${shortened(name, Math.floor((width - tips - 52) / 6.9))}</text>
        <text class="tick" x=${width - tips - 8} y="4" text-anchor="end">${size}</text>
      </a>`)}
      <g class="cut" transform="translate(${x(cut)})" onPointerDown=${drag} onPointerMove=${drag}>
        <rect x="-12" y="14" width="24" height=${bottom - 14} />
        <line y1="26" y2=${bottom} /><circle cy="26" r="7" />
      </g>
    </svg>
  </div>`;
}
