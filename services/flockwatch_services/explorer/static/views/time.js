// How the communities came to be.
import { Flow } from "../charts/flow.js";
import { moment, sentence, whole } from "../core/format.js";
import { useRequest } from "../core/request.js";
import { useAnswer, useSession } from "../core/session.js";
import { CommunityMap } from "../map/communities.js";
import { Card, Page } from "../parts/page.js";
import { SnapshotSlider } from "../parts/snapshots.js";
import { Await, Empty } from "../parts/states.js";
import { ChanceNotice, NoCommunities } from "../parts/structure.js";
import { Pager, usePage } from "../parts/table.js";
import { html } from "../vendor/preact.js";

export function TimeView() {
  const { source, status, pinned, communities } = useSession();
  const flows = useRequest(source, "flows", {}, status.snapshot.created);
  const map = useAnswer("graph", { limit: 10000, links: 0 });
  const { lanes, total } = flows.data ?? {};
  const note = `Each band is a community, as thick as it is large${total > lanes?.length ? `: the ${lanes.length} largest of ${whole(total)}` : ""}.`;
  const more = source.live ? "Births, merges and splits will show here as events arrive." : "Run flockwatch analyze with --data to continue the same communities next time.";
  return html`<${Page} title="Time" lead="How the communities were born, grew, merged and split, from snapshot to snapshot.">
    <${ChanceNotice} />
    ${!communities.size && html`<div class="card"><${NoCommunities} /></div>`}
    ${(communities.size > 0 || flows.data?.moments.length > 1) && html`<${Card} title="Flow" note=${flows.data?.moments.length > 1 && note}>
      <${Await} answer=${flows}>${(data) => data.moments.length > 1
        ? html`<${Flow} ...${data} />`
        : html`<${Empty} title="No history yet">${more}<//>`}
      <//>
    <//>`}
    <div class="columns wide-first">
      <${Card} title=${pinned === null ? "The latest snapshot" : `Snapshot ${pinned}`}>
        <div class="map inset tall">
          <${Await} answer=${map}>${(data) => html`<${CommunityMap} map=${data} linked=${false} />`}<//>
          <${SnapshotSlider} />
        </div>
      <//>
      <${Changes} />
    </div>
  <//>`;
}

/** Of all communities, or of one. */
export function Changes({ community }) {
  const answer = usePage("changes", { community }, 7, "change");
  return html`<${Card} title="Changes">
    <${Await} answer=${answer} empty=${html`<p class="note">No birth, merge, split or marked growth so far.</p>`}>
      ${(page) => html`<ul class="entries">${page.items.map(({ kind, text, snapshot, created }) => html`<li>
        <p dir="auto">${text}</p>
        <p class="note"><span class="badge">${sentence(kind)}</span>Snapshot ${snapshot} · ${moment(created)}</p>
      </li>`)}</ul>
      <${Pager} page=${page} option="change" />`}
    <//>
  <//>`;
}
