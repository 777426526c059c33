// One account.
import { accountLink, link } from "../core/address.js";
import { aliasOf, nameOf, percent, whole } from "../core/format.js";
import { useAnswer, useSession } from "../core/session.js";
import { AccountChips, AccountLink, CommunityLink } from "../parts/names.js";
import { Card, Figures, Page } from "../parts/page.js";
import { Await, Empty } from "../parts/states.js";
import { ChanceNotice } from "../parts/structure.js";
import { html } from "../vendor/preact.js";
import { EgoCard } from "./ego.js";

export function AccountView() {
  const { address: { id, options: { network } } } = useSession();
  const answer = useAnswer(`accounts/${encodeURIComponent(id)}`, { network }, `${id} ${network}`);
  return html`<${Await} answer=${answer}>${(account) => html`<${Account} account=${account} />`}<//>`;
}

function Account({ account }) {
  const { directory, communities } = useSession();
  const asked = { account: account.account, network: account.network };
  const straddles = account.second_community != null &&
    html`<span class="dotted">also near <${CommunityLink} community=${account.second_community} /></span>`;
  const nowhere = !communities.size && html`<a href=${link("communities")}>no communities were found</a>`;
  const sureness = account.provisional ? "of its links lead to that community" : "chance of the same community in another sample of the data";
  const figures = [
    ["Community", html`<span class="text"><${CommunityLink} community=${account.community} /></span>`,
      nowhere || (account.provisional ? "provisional, from its neighbours" : straddles)],
    !nowhere && ["Confidence", percent(account.confidence), account.confidence != null && sureness],
    ["Rank", account.rank ? whole(account.rank) : "–", `of ${whole(directory.data.total)} accounts`],
    ["PageRank", percent(account.pagerank),
      account.community_pagerank != null && `${percent(account.community_pagerank)} within its community`],
  ];
  const segment = account.segment != null &&
    html`<a class="button" href=${link("segments", null, { segment: account.segment })}>Its segment</a>`;
  return html`<${Page} title=${nameOf(account)} heading=${html`<bdi>${nameOf(account)}</bdi>`}
    above=${html`<a class="crumb" href=${link("accounts")}>Accounts</a>`} lead=${aliasOf(account)} actions=${segment}>
    <${ChanceNotice} />
    <${Figures} figures=${figures.filter(Boolean)} />
    <div class="columns wide-first">
      <div>
        ${!account.provisional && html`<${EgoCard} ...${asked} />`}
        <${Chain} ...${asked} />
        ${!account.provisional && html`<${Profiles} ...${asked} />`}
      </div>
      <div>
        <${Attributes} attributes=${account.attributes ?? {}} />
        <${Suggestions} ...${asked} />
      </div>
    </div>
  <//>`;
}

function Attributes({ attributes }) {
  const own = Object.entries(attributes);
  return own.length > 0 && html`<${Card} title="Attributes"><dl class="pairs">
    ${own.map(([name, value]) => html`
      <dt><a href=${link("attributes", null, { name })}><bdi>${name}</bdi></a></dt><dd><bdi>${String(value)}</bdi></dd>`)}
  </dl><//>`;
}

function Chain({ account, network }) {
  const answer = useAnswer(`influence/accounts/${encodeURIComponent(account)}`, { network });
  const chain = answer.data?.chain ?? [];
  const cluster = chain.length > 0 && html`<a href=${accountLink(chain.at(-1), "influence")}>See the cluster</a>`;
  const note = chain.length > 1 && "Each account retweeted or replied to the next, up to the root of its influence cluster.";
  return html`<${Card} title="Influence chain" note=${note} actions=${cluster}>
    <${Await} answer=${answer}>${() => {
      if (!chain.length) return html`<p class="note">It is in no influence cluster: no retweets or replies lead from it to a root.</p>`;
      if (chain.length === 1) return html`<p class="note">It is the root of an influence cluster of its own.</p>`;
      return html`<ol class="chain">${chain.map((step) => html`<li><${AccountLink} account=${step} /></li>`)}</ol>`;
    }}<//>
  <//>`;
}

function Profiles({ account, network }) {
  const answer = useAnswer("people", { account, network });
  return html`<${Card} title="Linked profiles">
    <${Await} answer=${answer} empty=${html`<p class="note">No profile of this account has been supplied.</p>`}>
      ${({ items: [person] }) => html`
        ${person.bio && html`<p class="bio" dir="auto">${person.bio}</p>`}
        ${(person.place ?? person.location) && html`<p class="note bio" dir="auto">${person.place ?? person.location}</p>`}
        ${person.accounts.length < 2 ? html`<p class="note">No other profile is linked to this one.</p>` : html`
          <${AccountChips} accounts=${person.accounts} />`}`}
    <//>
  <//>`;
}

function Suggestions({ account, network }) {
  const { source } = useSession();
  const answer = useAnswer("recommendations", { account, network, limit: 10 });
  const note = !source.live && "Whom the leaders follow. A running flockwatch gives personal suggestions.";
  return html`<${Card} title="Who to follow" note=${note}>
    <${Await} answer=${answer} empty=${html`<${Empty} title="Nobody to suggest" />`}>
      ${({ items }) => html`<ol class="entries">
        ${items.map((each) => html`<li><${AccountLink} account=${each} /><p class="note">${each.reason}</p></li>`)}
      </ol>`}
    <//>
  <//>`;
}
