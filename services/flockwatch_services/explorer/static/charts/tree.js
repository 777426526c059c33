// An influence cluster's thickest branches.
import { accountLink } from "../core/address.js";
import { sum } from "../core/columns.js";
import { compact, counted, nameOf, shortened } from "../core/format.js";
import { useWidth } from "../core/size.js";
import { Scrolling } from "../parts/page.js";
import { hierarchy, linkHorizontal, tree } from "../vendor/d3.js";
import { html } from "../vendor/preact.js";

const [ROW, TOP, LEFT, LABEL, MIN_STEP] = [22, 62, 14, 160, 118];
const curve = linkHorizontal().x((node) => node.y).y((node) => node.x);

/** Members that are not listed become one leaf beside their listed siblings. */
function laidOut(nodes, width) {
  const below = Map.groupBy(nodes, (node) => nodes[node.above]);
  const root = hierarchy(nodes[0], (node) => {
    const listed = below.get(node) ?? [];
    const rest = node.size - 1 - sum(listed.map(({ size }) => size));
    return listed.length && rest ? [...listed, { rest: true, size: rest }] : listed;
  });
  const step = Math.min(380, Math.max(MIN_STEP, (width - LEFT - LABEL) / Math.max(root.height, 1)));
  const apart = (a, b) => (a.children || b.children ? 1.5 : a.parent === b.parent ? 1 : 1.25);
  tree().nodeSize([ROW, step]).separation(apart)(root);
  const all = root.descendants();
  const highest = Math.min(...all.map(({ x }) => x));
  for (const node of all) [node.x, node.y] = [node.x - highest + TOP, node.y + LEFT];
  return { root, all, step, height: Math.max(...all.map(({ x }) => x)) + ROW };
}

export function InfluenceTree({ nodes, levels }) {
  const [element, width] = useWidth();
  const { root, all, step, height } = laidOut(nodes, width);
  const share = (node) => Math.sqrt(node.data.size / nodes[0].size);
  return html`<div ref=${element}><${Scrolling} label="Tree of influence">
    <svg class="chart tree" width=${LEFT + root.height * step + LABEL} height=${height}>
      ${levels.slice(1, root.height + 1).map((count, above) => html`<g transform="translate(${LEFT + (above + 1) * step})">
        <text class="strong" x="-4" y="14">Level ${above + 1}</text>
        <text class="tick" x="-4" y="30">${counted(count, "account")}</text>
      </g>`)}
      ${root.links().map((branch) => html`<path class="branch ${branch.target.data.rest ? "rest" : ""}"
        d=${curve(branch)} stroke-width=${1 + 13 * share(branch.target)} />`)}
      ${all.map((node) => html`<g transform="translate(${node.y} ${node.x})">
        <${Node} node=${node} radius=${3 + 7 * share(node)} letters=${node.children ? step / 7.2 - 3 : 16} />
      </g>`)}
    </svg>
  <//></div>`;
}

function Node({ node: { data, children, parent }, radius, letters }) {
  if (data.rest) {
    return html`<circle class="rest" r=${radius} /><text class="tick halo" x=${radius + 6} y="4">${compact(data.size)} more</text>`;
  }
  const at = children ? { x: -radius, y: -radius - 5 } : { x: radius + 6, y: 4 };
  if (!parent && children) return html`<circle r=${radius} />`; // the card's title names it
  return html`<a href=${accountLink(data)}>
    <title>${nameOf(data)} reaches ${counted(data.size - 1, "account")} here</title>
    <circle r=${radius} />
    <text class="halo" ...${at}>
      ${shortened(nameOf(data), Math.floor(letters))}
      ${data.size > 1 && html`<tspan class="tick" dx="5">\u200e+${compact(data.size - 1)}</tspan>`}
    </text>
  </a>`;
}
