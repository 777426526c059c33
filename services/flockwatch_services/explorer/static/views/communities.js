// The list of communities.
import { percent, signed, whole } from "../core/format.js";
import { useSession } from "../core/session.js";
import { ExportMenu } from "../parts/controls.js";
import { CommunityLink } from "../parts/names.js";
import { Page } from "../parts/page.js";
import { Await, Empty } from "../parts/states.js";
import { Bar, Pager, Table, usePage } from "../parts/table.js";
import { html } from "../vendor/preact.js";

export function CommunitiesView() {
  const { colourOf, directory, status } = useSession();
  const answer = usePage("communities", {}, 25);
  const unclear = directory.data.snapshot === status.snapshot.id && status.snapshot.summary.communities_significant === false;
  const most = directory.data.communities[0]?.size;
  const columns = [
    { title: "Community", cell: ({ community }) => html`<${CommunityLink} community=${community} />` },
    { title: "Leaders", kind: "extra", cell: ({ leaders }) => html`<bdi class="note brief">${leaders.slice(0, 4).join(", ")}</bdi>` },
    { title: "Cohesion", kind: "number extra", cell: ({ cohesion }) => percent(cohesion) },
    directory.data.snapshot > 1 && { title: "Growth", kind: "number extra", cell: ({ growth }) => (growth ? signed(growth) : "–") },
    {
      title: "Accounts", kind: "measure",
      cell: ({ size, community }) => html`<${Bar} share=${size / most} colour=${colourOf(community)}>${whole(size)}<//>`,
    },
  ];
  const empty = html`<${Empty} title="No communities yet">Too few accounts are linked to each other.<//>`;
  return html`<${Page} title="Communities" actions=${html`<${ExportMenu} />`}
    lead="Accounts that follow and interact with each other. Cohesion is the share of their ties that stays inside.">
    ${most && unclear && html`<p class="notice">
      This graph shows no clear division into communities.
    </p>`}
    <div class="card"><${Await} answer=${answer} empty=${empty}>
      ${(page) => html`<${Table} columns=${columns.filter(Boolean)} items=${page.items} /><${Pager} page=${page} />`}
    <//></div>
  <//>`;
}
