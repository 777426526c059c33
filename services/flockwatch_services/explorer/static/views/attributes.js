// The communities by one of the user's own columns.
import { adjust } from "../core/address.js";
import { counted, percent, precise, whole } from "../core/format.js";
import { useAnswer, useSession } from "../core/session.js";
import { CommunityLink } from "../parts/names.js";
import { Card, Page, Scrolling } from "../parts/page.js";
import { Await, Empty } from "../parts/states.js";
import { ChanceNotice } from "../parts/structure.js";
import { Bar, Pager, Table, usePage } from "../parts/table.js";
import { html } from "../vendor/preact.js";

const SHOWN_VALUES = 5;
const STATISTICS = { mean: "Mean", median: "Median", min: "Least", max: "Greatest" };

const figure = (number) => (Math.abs(number) < 1000 ? precise(number) : whole(number));

export function AttributesView() {
  const { address: { options } } = useSession();
  const answer = useAnswer("attributes", { limit: 1000 });
  const all = answer.data?.items ?? [];
  const chosen = all.find(({ name }) => name === options.name) ?? all[0];
  const chooser = chosen && html`<select aria-label="Attribute" class="chooser" value=${chosen.name}
    onChange=${({ target }) => adjust({ name: target.value, from: null })}>
    ${all.map(({ name }) => html`<option value=${name}>${name}</option>`)}
  </select>`;
  return html`<${Page} title="Attributes" lead="The communities by your own columns." actions=${chooser}>
    <${ChanceNotice} />
    ${answer.data?.notes.map((note) => html`<p class="notice">${note}</p>`)}
    <${Await} answer=${answer} empty=${html`<div class="card"><${Empty} title="No account has attributes" /></div>`}>
      ${() => html`<${Communities} attribute=${chosen} />`}
    <//>
  <//>`;
}

function Communities({ attribute: { name, type, accounts } }) {
  const answer = usePage("attributes/communities", { attribute: name }, 20, "from", name);
  const { items = [], held, total } = answer.data ?? {};
  const columns = [
    { title: "Community", cell: ({ community }) => html`<${CommunityLink} community=${community} />` },
    { title: "Known", kind: "number extra", cell: ({ known, size }) => html`${whole(known)} <span class="note">of ${whole(size)}</span>` },
    ...Object.entries(type === "number" ? STATISTICS : {}).map(([field, title]) =>
      ({ title, kind: field === "median" ? "number" : "number extra", cell: (line) => figure(line[field]) })),
    items.some(({ values }) => values.length) && { title: "Commonest values", cell: (line) => html`<${Values} ...${line} />` },
  ];
  const note = [
    `${counted(accounts, "account has", "accounts have")} a value.`,
    columns.at(-1) && "Shares are of the members that have one.",
    held < total && `This report holds the ${whole(held)} largest of ${whole(total)} communities.`,
  ];
  return html`<${Card} title=${html`<bdi>${name}</bdi>`} note=${note.filter(Boolean).join(" ")}>
    <${Await} answer=${answer} empty=${html`<${Empty} title="None of them is in a community" />`}>${(page) => html`
      <${Scrolling} label="Communities"><${Table} columns=${columns.filter(Boolean)} items=${page.items} /><//>
      <${Pager} page=${{ ...page, total: held ?? total }} />`}
    <//>
  <//>`;
}

function Values({ community, known, values }) {
  const { colourOf } = useSession();
  const shown = values.slice(0, SHOWN_VALUES);
  const others = shown.reduce((left, { accounts }) => left - accounts, known);
  return html`<ul class="shares">
    ${shown.map(({ value, accounts, share, overall_share: overall }) => html`<li title="${percent(overall)} among all accounts">
      <bdi class="brief">${value}</bdi>
      <${Bar} share=${share} colour=${colourOf(community)}>${percent(share)} <span class="note">(${whole(accounts)})</span><//>
    </li>`)}
    ${others > 0 && html`<li class="note">${whole(others)} with other values</li>`}
  </ul>`;
}
