// Segments, their dendrogram and its cut.
import { Dendrogram, cutAt } from "../charts/dendrogram.js";
import { adjust, numberOf } from "../core/address.js";
import { useOnChange } from "../core/change.js";
import { largest } from "../core/columns.js";
import { counted, precise, sentence, whole } from "../core/format.js";
import { useAnswer, useSession } from "../core/session.js";
import { Slider } from "../parts/controls.js";
import { AccountLink } from "../parts/names.js";
import { Card, Page } from "../parts/page.js";
import { Await, Empty } from "../parts/states.js";
import { Pager, Table, usePage } from "../parts/table.js";
import { html, useRef } from "../vendor/preact.js";

export function SegmentsView() {
  const answer = useAnswer("segments/dendrogram");
  return html`<${Page} title="Segments" lead="A segment is a set of well-followed accounts that share an audience.">
    <${Await} answer=${answer}>${({ dendrogram }) => dendrogram.leaves.length
      ? html`<${Segments} tree=${dendrogram} />`
      : html`<div class="card"><${Empty} title="No segments">Too few accounts share an audience.<//></div>`}
    <//>
  <//>`;
}

function Segments({ tree }) {
  const { address: { options } } = useSession();
  const heights = [0, ...new Set(tree.merges.map(({ height }) => height))].sort((a, b) => a - b);
  const cut = numberOf(options.cut, tree.cut_height ?? largest(heights));
  const { nodes, groups } = cutAt(tree, cut);
  // The slider stops halfway between one merge and the next, the highest first as in the picture.
  const stops = heights.map((height, place) => (height + (heights[place + 1] ?? height * 1.02)) / 2).reverse();
  const place = heights.filter((height) => height > cut).length;
  const onCut = (height) => adjust({ cut: Number(height.toPrecision(6)) });
  const named = (wanted) => tree.leaves.find(({ segment }) => segment === wanted);
  const chosen = named(numberOf(options.segment)) ?? tree.leaves[0];
  const fit = tree.cophenetic === null ? "" : `; cophenetic correlation ${precise(tree.cophenetic)}`;
  return html`<div class="columns wide-first">
    <${Card} title=${counted(tree.leaves.length, "segment")}
      note="${sentence(tree.linkage)} linkage of ${tree.metric} distances between audiences${fit}."
      actions=${stops.length > 1 && html`<${Slider} label="Cut" text=${counted(groups, "group")} max=${stops.length - 1}
        value=${place} onChange=${(to) => onCut(stops[to])} />`}>
      <${Dendrogram} leaves=${tree.leaves} nodes=${nodes} cut=${cut} onCut=${onCut} chosen=${chosen.segment} />
    <//>
    <${Members} ...${chosen} />
  </div>`;
}

const COLUMNS = [
  { title: "Account", cell: (account) => html`<${AccountLink} account=${account} />` },
  { title: "Followers", kind: "number", cell: ({ followers }) => whole(followers) },
];

function Members({ segment, name }) {
  const answer = usePage(`segments/${segment}/members`, {}, 12, "from", "members");
  const element = useRef();
  useOnChange(segment, () => element.current.scrollIntoView({ block: "nearest" }));
  return html`<div class="sticky" ref=${element}><${Card} title=${html`<bdi>${name}</bdi>`} note="Its members, and those that are nearly as close to it.">
    <${Await} answer=${answer}>${(page) => html`<${Table} columns=${COLUMNS} items=${page.items} /><${Pager} page=${page} />`}<//>
  <//></div>`;
}
