// The list of communities.
import { fraction, percent, signed, whole } from "../core/format.js";
import { useSession } from "../core/session.js";
import { ExportMenu } from "../parts/controls.js";
import { CommunityLink } from "../parts/names.js";
import { Page } from "../parts/page.js";
import { Await } from "../parts/states.js";
import { ChanceNotice, membership, NoCommunities } from "../parts/structure.js";
import { Bar, Pager, Table, usePage } from "../parts/table.js";
import { html } from "../vendor/preact.js";

export function CommunitiesView() {
  const { colourOf, directory } = useSession();
  const answer = usePage("communities", {}, 25);
  const most = directory.data.communities[0]?.size;
  const measured = answer.data?.items.some(({ stability }) => stability != null);
  const columns = [
    { title: "Community", cell: ({ community }) => html`<${CommunityLink} community=${community} />` },
    { title: "Leaders", kind: "extra", cell: ({ leaders }) => html`<bdi class="note brief">${leaders.slice(0, 4).join(", ")}</bdi>` },
    { title: "Cohesion", kind: "number extra", cell: ({ cohesion }) => percent(cohesion) },
    measured && { title: "Stability", kind: "number", cell: ({ stability }) => fraction(stability) },
    directory.data.snapshot > 1 && { title: "Growth", kind: "number extra", cell: ({ growth }) => (growth ? signed(growth) : "–") },
    {
      title: "Accounts", kind: "measure",
      cell: ({ size, community }) => html`<${Bar} share=${size / most} colour=${colourOf(community)}>${whole(size)}<//>`,
    },
  ];
  const lead = [
    "Accounts that follow and interact with each other.",
    most && `${membership(directory.data)}. Cohesion is the share of their ties that stays inside.`,
    measured && "Stability, from 0 to 1, is how much of a community comes back when the links are sampled again.",
  ];
  const empty = most ? undefined : html`<${NoCommunities} />`;
  return html`<${Page} title="Communities" actions=${html`<${ExportMenu} />`} lead=${lead.filter(Boolean).join(" ")}>
    <${ChanceNotice} />
    <div class="card"><${Await} answer=${answer} empty=${empty}>
      ${(page) => html`<${Table} columns=${columns.filter(Boolean)} items=${page.items} /><${Pager} page=${page} />`}
    <//></div>
  <//>`;
}
