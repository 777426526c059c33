// The map, with its list of communities.
import { adjust, changed, link, numberOf } from "../core/address.js";
import { useOnChange } from "../core/change.js";
import { lineOf } from "../core/columns.js";
import { compact, counted, percent, whole } from "../core/format.js";
import { useAnswer, useSession } from "../core/session.js";
import { CommunityMap } from "../map/communities.js";
import { FollowersFilter } from "../map/followers.js";
import { Choice, Toggle } from "../parts/controls.js";
import { Icon } from "../parts/icons.js";
import { AccountLink, Dot } from "../parts/names.js";
import { Tags, useTitle } from "../parts/page.js";
import { SnapshotSlider } from "../parts/snapshots.js";
import { Await } from "../parts/states.js";
import { ChanceNotice, membership, NoCommunities } from "../parts/structure.js";
import { html, useRef } from "../vendor/preact.js";

const LISTED = 150;
const NAMED = 8;
const COLOURED_PARTS = 27;

export function MapView() {
  const { address: { options }, communities, source } = useSession();
  const modes = { "2d": "2D", "3d": "3D", ...(source.live && { pca: "PCA" }) };
  const mode = Object.hasOwn(modes, options.view) ? options.view : "2d";
  const open = communities.get(numberOf(options.community));
  const least = numberOf(options.followers, 0);
  const answer = useAnswer("graph", { community: open?.community, coordinates: mode === "pca" ? "pca" : null });
  const detail = useAnswer(open ? `communities/${open.community}` : null);
  const parts = useAnswer(open ? `communities/${open.community}/subcommunities` : null, { limit: COLOURED_PARTS });
  const side = useRef();
  // The link that opened or closed a community is gone, so the keyboard goes on from its panel.
  useOnChange(open?.community, () => {
    side.current.scrollTo(0, 0);
    if (document.activeElement === document.body) side.current.focus({ preventScroll: true });
  });
  useTitle(open ? `${open.name} on the map` : "Map");
  return html`<div class="map-view">
    <section class="map" aria-label="Map">
      <div class="toolbar">
        <${Choice} label="Projection" options=${modes} value=${mode} onChange=${(view) => adjust({ view })} />
        <${FollowersFilter} followers=${answer.data?.accounts.followers ?? []} least=${least} />
        <${Toggle} label="Links" checked=${options.links !== "off"} onChange=${(on) => adjust({ links: on ? null : "off" })} />
      </div>
      <${Await} answer=${answer}>${(map) => html`
        <${CommunityMap} map=${map} deep=${mode !== "2d"} linked=${options.links !== "off"} minFollowers=${least}
          subcommunities=${map.community === open?.community ? parts.data?.items : undefined} />
        <${Caption} map=${map} least=${least} />`}
      <//>
      <${SnapshotSlider} />
    </section>
    <div class="side" ref=${side} tabindex="-1">
      ${open ? html`<${Opened} ...${open} detail=${detail.data} parts=${parts.data?.items} />` : html`<${Legend} map=${answer.data} />`}
    </div>
  </div>`;
}

function Caption({ map: { accounts, total, explained_variance: variance }, least }) {
  const shown = accounts.followers.filter((count) => count >= least).length;
  const share = shown < total ? `${least ? "" : "Top "}${whole(shown)} of ` : "";
  const axes = variance && ` · the axes explain ${variance.map(percent).join(", ")} of the variance`;
  return html`<p class="note caption">${share}${counted(total, "account")}${axes}</p>`;
}

function Legend({ map }) {
  const { communities, address, directory } = useSession();
  const listed = [...communities.values()].slice(0, LISTED);
  if (!listed.length) {
    const placed = map?.coordinates === "pca" ? "" : " Well-linked accounts keep to the middle; otherwise a dot's place means nothing.";
    return html`
      <h1>All accounts</h1>
      <p class="note">Each dot is an account, sized by PageRank.${placed}</p>
      <${NoCommunities} />
      <${Accounts} title="Highest PageRank" accounts=${map?.accounts.account.slice(0, NAMED).map((_, place) => lineOf(map.accounts, place))} />`;
  }
  return html`
    <h1>${counted(communities.size, "community", "communities")}</h1>
    <p class="note">${membership(directory.data)}. Each dot is an account, sized by PageRank. Choose a community to open it.</p>
    <${ChanceNotice} />
    ${address.options.community && html`<p class="notice">This snapshot has no community ${address.options.community}.</p>`}
    <ul class="rows">
      ${listed.map(({ community, name, size, colour }) => html`<li key=${community}>
        <a class="plain" href=${changed({ community })} title=${name}>
          <${Dot} colour=${colour} /><bdi class="name">${name}</bdi><span class="amount">${compact(size)}</span>
        </a>
      </li>`)}
    </ul>
    ${communities.size > LISTED && html`<a href=${link("communities")}>All communities</a>`}`;
}

function Accounts({ title, accounts }) {
  return accounts?.length > 0 && html`<h2>${title}</h2>
    <ul class="rows">${accounts.slice(0, NAMED).map((account) => html`<li><${AccountLink} account=${account} /></li>`)}</ul>`;
}

function Opened({ community, name, size, colour, detail, parts }) {
  const { colourAt } = useSession();
  const prominent = useAnswer(`communities/${community}/leaders`);
  const inner = parts?.length > 1 ? parts : [];
  return html`
    <a class="back" href=${changed({ community: null })}><${Icon} name="left" />All communities</a>
    <h1 class="dotted"><${Dot} colour=${colour} /><bdi>${name}</bdi></h1>
    <p class="note">${counted(size, "account")}</p>
    <${ChanceNotice} />
    ${detail?.terms.length > 0 && html`<${Tags} words=${detail.terms.slice(0, 6)} />`}
    <a class="button primary" href=${link("communities", community)}>About this community</a>
    <${Accounts} title="Leaders" accounts=${prominent.data?.leaders} />
    ${prominent.error && detail && html`<h2>Leaders</h2><${Tags} words=${detail.leaders} />`}
    <${Accounts} title="Talked about" accounts=${prominent.data?.talked_about} />
    ${inner.length > 0 && html`<h2>Subcommunities</h2>
      <ul class="rows">
        ${inner.map((each, place) => html`<li><span title=${each.name}>
          <${Dot} colour=${colourAt(place, colour)} /><bdi class="name">${each.name}</bdi><span class="amount">${compact(each.size)}</span>
        </span></li>`)}
        ${detail?.subcommunities > inner.length && html`<li><span class="note">
          <${Dot} colour=${colourAt(null)} />${whole(detail.subcommunities - inner.length)} smaller ones
        </span></li>`}
      </ul>`}`;
}
