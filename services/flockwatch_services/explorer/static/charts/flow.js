// Communities as bands that are born, merge and split, from left to right.
import { link } from "../core/address.js";
import { largest } from "../core/columns.js";
import { compact, shortened, tick } from "../core/format.js";
import { useSession } from "../core/session.js";
import { useWidth } from "../core/size.js";
import { area, curveBumpX } from "../vendor/d3.js";
import { html } from "../vendor/preact.js";

const [TOP, RIGHT, THICKEST] = [40, 44, 40];
const band = area().x(([x]) => x).y0(([, y, size]) => y - size / 2).y1(([, y, size]) => y + size / 2).curve(curveBumpX);
const WORDS = { birth: "born", death: "ends", merge: "merges", split: "splits off" };

/** A community that merged or split lies right under the other one. */
function ordered(lanes, turns) {
  const order = [...lanes];
  for (const { community, other } of turns.toReversed()) {
    const [lane, beside] = [community, other].map((id) => order.find((each) => each.community === id));
    if (!lane || !beside) continue;
    order.splice(order.indexOf(lane), 1);
    order.splice(order.indexOf(beside) + 1, 0, lane);
  }
  return order;
}

function laidOut(lanes, turns) {
  const most = largest(lanes.flatMap(({ sizes }) => sizes), 1);
  const thickness = (size) => Math.max(2, (THICKEST * size) / most);
  let bottom = TOP;
  const placed = ordered(lanes, turns).map((lane) => {
    const room = Math.max(26, thickness(largest(lane.sizes)) + 12);
    bottom += room;
    return { ...lane, y: bottom - room / 2 };
  });
  return { placed, thickness, bottom };
}

export function Flow({ moments, lanes, turns }) {
  const { pinned, communities } = useSession();
  const [element, room] = useWidth();
  const width = Math.max(room, 260);
  const left = Math.min(210, width / 3);
  const step = (width - left - RIGHT) / (moments.length - 1);
  const x = (moment) => left + step * moment;
  const momentOf = (snapshot) => moments.findIndex((each) => each.snapshot >= snapshot);
  const { placed, thickness, bottom } = laidOut(lanes, turns);
  const span = Date.parse(moments.at(-1).created) - Date.parse(moments[0].created);
  const every = Math.ceil(72 / step);

  function Lane({ community, name, colour, sizes, y }) {
    const points = sizes.flatMap((size, moment) => (size === null ? [] : [[x(moment), y, thickness(size)]]));
    const ends = points.length ? [[points[0][0] - 2, y, points[0][2]], ...points] : [];
    const label = html`<text x=${left - 10} y=${y + 4} text-anchor="end">${shortened(name, Math.floor(left / 7.5))}</text>`;
    return html`<g>
      <title>${name}</title>
      ${communities.has(community) ? html`<a href=${link("communities", community)}>${label}</a>` : label}
      <path class="band" fill=${colour} d=${band(ends)} />
      ${sizes.at(-1) !== null && html`<text class="tick" x=${x(sizes.length - 1) + 8} y=${y + 4}>${compact(sizes.at(-1))}</text>`}
    </g>`;
  }
  function Turn({ snapshot, kind, community, other, accounts, text }) {
    const moment = momentOf(snapshot);
    const [lane, partner] = [community, other].map((id) => placed.find((each) => each.community === id));
    if (moment < 1) return null;
    const size = thickness(accounts);
    // It leaves or joins the other band at the edge that faces it.
    const edge = (at) => partner.y + (Math.sign(lane.y - partner.y) * (thickness(partner.sizes[at] ?? accounts) - size)) / 2;
    const begins = kind === "birth" || kind === "split";
    const far = partner ? [edge(begins ? moment - 1 : moment), size] : [lane.y, 0];
    const [from, to] = begins ? [far, [lane.y, size]] : [[lane.y, size], far];
    const wordAt = begins ? x(moment - 1) + step / 5 : x(moment) - step / 5;
    return html`<g>
      <title>${text}</title>
      <path class="band turn" fill=${lane.colour} d=${band([[x(moment - 1), ...from], [x(moment) - 2 * begins, ...to]])} />
      ${(begins ? wordAt - left : width - wordAt) > 56 && html`
        <text class="tick halo" x=${wordAt} y=${lane.y + 4} text-anchor=${begins ? "end" : "start"}>${WORDS[kind]}</text>`}
    </g>`;
  }
  return html`<div ref=${element}>
    <svg class="chart flow" role="group" aria-label="Flow of communities" width=${width} height=${bottom + 4}>
      ${moments.map(({ snapshot, created }, moment) => html`
        <line class="rule" x1=${x(moment)} x2=${x(moment)} y1=${TOP - 4} y2=${bottom} />
        ${(moments.length - 1 - moment) % every === 0 && html`
          <text class="strong" x=${x(moment)} y="12" text-anchor="middle">${snapshot}</text>
          <text class="tick" x=${x(moment)} y="28" text-anchor="middle">${tick(created, span)}</text>`}`)}
      ${turns.map(Turn)}
      ${placed.map(Lane)}
      ${pinned !== null && html`<line class="now" y1=${TOP - 4} y2=${bottom} transform="translate(${x(between(moments, pinned))})" />`}
    </svg>
  </div>`;
}

/** A snapshot's place among the moments, as a fraction. */
function between(moments, snapshot) {
  const after = moments.findIndex((each) => each.snapshot >= snapshot);
  if (after < 1) return after ? moments.length - 1 : 0;
  const [from, to] = [moments[after - 1].snapshot, moments[after].snapshot];
  return after - (to - snapshot) / (to - from);
}
