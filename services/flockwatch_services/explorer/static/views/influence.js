// Influence clusters, and the tree of one.
import { accountLink, link } from "../core/address.js";
import { sum } from "../core/columns.js";
import { compact, counted, nameOf } from "../core/format.js";
import { useAnswer, useSession } from "../core/session.js";
import { InfluenceTree } from "../charts/tree.js";
import { AccountChips, AccountName } from "../parts/names.js";
import { Card, Page } from "../parts/page.js";
import { Await, Empty } from "../parts/states.js";
import { Pager, usePage } from "../parts/table.js";
import { html, useRef } from "../vendor/preact.js";

export function InfluenceView() {
  const { address: { id, options } } = useSession();
  const answer = usePage("influence", {}, 20);
  // Without a choice the first cluster is shown, and it stays while others overtake it.
  const first = useRef();
  const listed = answer.data?.items ?? [];
  if (!listed.some((each) => same(each, first.current))) first.current = listed[0];
  const root = id === null ? first.current : { account: id, network: options.network ?? "" };
  const empty = html`<div class="card"><${Empty} title="No influence clusters">They grow from retweets and replies, and there are none here.<//></div>`;
  return html`<${Page} title="Influence" lead="An influence cluster is an account and those its posts reach by retweet and reply.">
    <${Await} answer=${answer} empty=${empty}>${(page) => html`<div class="columns narrow-first">
      <${Card} title="Clusters" note="By the number of members">
        <ul class="rows">${page.items.map((cluster) => html`<li>
          <a class="plain" aria-current=${same(cluster, root) || null}
            href=${link("influence", cluster.account, { network: cluster.network || null, from: options.from })}>
            <${AccountName} account=${cluster} /><span class="amount">${compact(cluster.size)}</span>
          </a>
        </li>`)}</ul>
        <${Pager} page=${page} />
      <//>
      <${Cluster} key=${`${root.account} ${root.network}`} ...${root} />
    </div>`}<//>
  <//>`;
}

const same = (a, b) => a.account === b?.account && a.network === b.network;

function Cluster({ account, network }) {
  const id = encodeURIComponent(account);
  const tree = useAnswer(`influence/trees/${id}`, { network });
  const root = tree.data?.nodes[0];
  const place = useAnswer(root ? `influence/accounts/${id}` : null, { network });
  const children = useAnswer(root ? "influence" : null, { parent: account, network, limit: 12 });
  const note = root && `${counted(sum(tree.data.levels), "member")}. A +number counts those who are reached through that account.`;
  const clusters = (list) => html`<${AccountChips} accounts=${list} section="influence" />`;
  return html`<div>
    <${Card} title=${html`<bdi>${root ? nameOf(root) : account}</bdi>`} note=${note}
      actions=${root && html`<a href=${accountLink(root)}>See the account</a>`}>
      <${Await} answer=${tree}>${(data) => html`<${InfluenceTree} ...${data} />`}<//>
    <//>
    ${place.data?.ancestors.length > 0 && html`<${Card} title="Above it" note="The nearest other cluster that reaches this root, then the one that reaches that.">
      ${clusters(place.data.ancestors.slice(0, 8))}
    <//>`}
    ${children.data?.total > 0 && html`<${Card} title="Below it" note="It reaches the roots of ${counted(children.data.total, "other cluster")}.">
      ${clusters(children.data.items)}
    <//>`}
  </div>`;
}
