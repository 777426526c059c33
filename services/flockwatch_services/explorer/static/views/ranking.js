// Accounts by PageRank.
import { percent, whole } from "../core/format.js";
import { useSession } from "../core/session.js";
import { AccountLink, CommunityLink } from "../parts/names.js";
import { Page } from "../parts/page.js";
import { Await } from "../parts/states.js";
import { Bar, Pager, Table, usePage } from "../parts/table.js";
import { html } from "../vendor/preact.js";

export function RankingView() {
  const { communities } = useSession();
  const answer = usePage("rankings", {}, 25);
  return html`<${Page} title="Accounts" lead="By PageRank: an account ranks high when high-ranking accounts follow it or interact with it.">
    <div class="card"><${Await} answer=${answer}>${(page) => html`<${Ranking} page=${page} withCommunity=${communities.size > 0} />`}<//></div>
  <//>`;
}

export function Ranking({ page, withCommunity }) {
  const { colourOf } = useSession();
  const columns = [
    { title: "#", kind: "index", cell: (_, place) => whole(page.offset + place + 1) },
    { title: "Account", cell: (account) => html`<${AccountLink} account=${account} />` },
    withCommunity && { title: "Community", kind: "extra", cell: ({ community }) => html`<${CommunityLink} community=${community} />` },
    {
      title: "PageRank", kind: "measure",
      cell: ({ pagerank, community }) =>
        html`<${Bar} share=${pagerank / page.items[0].pagerank} colour=${colourOf(community)}>${percent(pagerank)}<//>`,
    },
  ];
  return html`<${Table} columns=${columns.filter(Boolean)} items=${page.items} /><${Pager} page=${page} />`;
}
