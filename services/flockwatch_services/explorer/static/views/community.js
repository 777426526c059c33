// One community.
import { LineChart } from "../charts/line.js";
import { link } from "../core/address.js";
import { fraction, percent, signed, whole } from "../core/format.js";
import { useAnswer, useSession } from "../core/session.js";
import { ExportMenu } from "../parts/controls.js";
import { Icon } from "../parts/icons.js";
import { AccountChips, AccountLink, CommunityLink, Dot } from "../parts/names.js";
import { Card, Figures, Page, Tags } from "../parts/page.js";
import { Rename } from "../parts/rename.js";
import { Await } from "../parts/states.js";
import { ChanceNotice, NoCommunities } from "../parts/structure.js";
import { Bar, Pager, Table, usePage } from "../parts/table.js";
import { html } from "../vendor/preact.js";
import { Ranking } from "./ranking.js";
import { Changes } from "./time.js";

export function CommunityView() {
  const { address, communities } = useSession();
  const known = communities.get(Number(address.id));
  const answer = useAnswer(known ? `communities/${known.community}` : null);
  if (known) return html`<${Await} answer=${answer}>${(detail) => html`<${Community} ...${detail} ...${known} />`}<//>`;
  return html`<${Page} title="No community ${address.id}" above=${crumb()}
    lead="It is not in this snapshot. It may have ended, merged into another, or not yet begun.">
    ${!communities.size && html`<div class="card"><${NoCommunities} /></div>`}
    ${/^\d{1,9}$/.test(address.id) && html`<${Changes} community=${Number(address.id)} />`}
  <//>`;
}

const crumb = () => html`<a class="crumb" href=${link("communities")}>Communities</a>`;

function Community(detail) {
  const { community, name, colour, size, growth, terms, hashtags } = detail;
  const { source } = useSession();
  const members = usePage(`communities/${community}/members`, {}, 10);
  const actions = html`
    <a class="button" href=${link("map", null, { community })}><${Icon} name="map" />On the map</a>
    ${source.live && html`<${Rename} ...${detail} />`}
    <${ExportMenu} community=${community} />`;
  const figures = [
    ["Accounts", whole(size), growth !== 0 && `${signed(growth)} since the snapshot before`],
    ["Cohesion", percent(detail.cohesion), "of its ties stay inside"],
    ["Stability", fraction(detail.stability),
      detail.stability == null ? "not measured in this snapshot" : "its overlap with itself when the links are sampled again"],
    ["PageRank", percent(detail.pagerank), "of the whole graph's"],
    ["Subcommunities", whole(detail.subcommunities)],
  ];
  const heading = html`<span class="dotted"><${Dot} colour=${colour} /><bdi>${name}</bdi></span>`;
  return html`<${Page} title=${name} heading=${heading} above=${crumb()} actions=${actions}>
    <${ChanceNotice} />
    <${Figures} figures=${figures} />
    <div class="columns">
      <div>
        <${Leaders} ...${detail} />
        <${Card} title="Members" note="By PageRank"><${Await} answer=${members}>${(page) => html`<${Ranking} page=${page} />`}<//><//>
        <${Subcommunities} community=${community} colour=${colour} />
      </div>
      <div>
        <${Card} title="Terms" note=${terms.length + hashtags.length ? "What sets its posts and profiles apart" : "Its members have no posts or profiles with distinctive words."}>
          <${Tags} words=${[...terms, ...hashtags]} />
        <//>
        <${History} community=${community} colour=${colour} />
        ${detail.neighbours && html`<${Neighbours} neighbours=${detail.neighbours} />`}
        <${Changes} community=${community} />
      </div>
    </div>
  <//>`;
}

/** A report holds only the names of a small community's leaders, and not their accounts. */
function Leaders({ community, leaders, talked_about: mentioned, neighbours: held }) {
  const answer = useAnswer(held ? `communities/${community}/leaders` : null);
  const list = (field, names) => held
    ? html`<${Await} answer=${answer}>${(data) => html`<${AccountChips} accounts=${data[field]} />`}<//>`
    : html`<${Tags} words=${names} />`;
  return html`
    <${Card} title="Leaders" note="By PageRank, with mentions counted only as far as an account takes part itself">
      ${list("leaders", leaders)}
    <//>
    ${mentioned.length > 0 && html`<${Card} title="Talked about"
      note="Mostly just mentioned. That does not show that they agree with the community, or know of it.">
      ${list("talked_about", mentioned)}
    <//>`}`;
}

function History({ community, colour }) {
  const answer = useAnswer(`communities/${community}/history`, { limit: 1000 });
  return html`<${Card} title="Size over time">
    <${Await} answer=${answer}>${({ items }) => items.length > 1
      ? html`<${LineChart} label="Accounts" colour=${colour}
          points=${items.map(({ created, size }) => ({ time: Number(new Date(created)), value: size }))} />`
      : html`<p class="note">It has been in only one snapshot so far.</p>`}
    <//>
  <//>`;
}

function Subcommunities({ community, colour }) {
  const { colourAt } = useSession();
  const answer = usePage(`communities/${community}/subcommunities`, {}, 9, "part");
  const columns = ({ items, offset }) => [
    { title: "Subcommunity", cell: ({ name }) => html`<bdi class="name brief" title=${name}>${name}</bdi>` },
    {
      title: "Accounts", kind: "measure",
      cell: ({ size }, place) => html`<${Bar} share=${size / items[0].size} colour=${colourAt(offset + place, colour)}>${whole(size)}<//>`,
    },
  ];
  return html`<${Card} title="Subcommunities">
    <${Await} answer=${answer}>${(page) => page.total > 1
      ? html`<${Table} columns=${columns(page)} items=${page.items} /><${Pager} page=${page} option="part" />`
      : html`<p class="note">No clear parts are known within it.</p>`}
    <//>
  <//>`;
}

function Neighbours({ neighbours }) {
  const { colourOf } = useSession();
  const columns = [
    { title: "Community", cell: ({ community }) => html`<${CommunityLink} community=${community} />` },
    { title: "Bridge", kind: "extra", cell: ({ bridge }) => (bridge ? html`<${AccountLink} account=${bridge} />` : "–") },
    {
      title: "Share of ties", kind: "measure short",
      cell: ({ community, share }) =>
        html`<${Bar} share=${share / neighbours[0].share} colour=${colourOf(community)}>${percent(share)}<//>`,
    },
  ];
  const note = neighbours.length ? "A bridge is the member that is most tied to that community." : "It has no ties to other communities.";
  return html`<${Card} title="Neighbours" note=${note}>
    ${neighbours.length > 0 && html`<${Table} columns=${columns} items=${neighbours.slice(0, 6)} />`}
  <//>`;
}
