// An account's ego network: those whom it follows, and the links among them.
import { accountLink, adjust, numberOf } from "../core/address.js";
import { aliasOf, counted, nameOf, whole } from "../core/format.js";
import { useAnswer, useSession } from "../core/session.js";
import { boxOfAccounts, cloudOf } from "../map/cloud.js";
import { FollowersFilter } from "../map/followers.js";
import { Picture } from "../map/picture.js";
import { Choice } from "../parts/controls.js";
import { AccountChips } from "../parts/names.js";
import { Card } from "../parts/page.js";
import { Await } from "../parts/states.js";
import { html, useMemo } from "../vendor/preact.js";

const NO_GROUPS = [];
const MIN_PICTURED = 4;
const MAX_LISTED = 60;

export function EgoCard({ account, network }) {
  const { source, communities } = useSession();
  const answer = useAnswer("ego", { account, network });
  const { accounts, links, relation, left_out: leftOut } = answer.data ?? {};
  const bond = relation === "follows" ? "follows" : "links to";
  const drawn = source.live ? "placed by principal components and coloured by spectral cluster" : "coloured by community";
  const pictured = accounts?.length >= MIN_PICTURED && links.length > 0;
  const total = accounts?.length + leftOut;
  const shown = source.live ? "best followed are shown" : "of those links are in this report";
  const part = leftOut > 0 ? `; ${source.live ? "the " : ""}${whole(accounts.length)} ${shown}` : "";
  const note = total > 0 && `It ${bond} ${counted(total, "account")}${part}${pictured && (source.live || communities.size) ? `, ${drawn}` : ""}.`;
  return html`<${Card} title="Ego network" note=${note}>
    <${Await} answer=${answer}>${(ego) => {
      if (pictured) return html`<${Ego} ego=${ego} />`;
      if (!total) return html`<p class="note">It ${bond} nobody.</p>`;
      return html`<${AccountChips} accounts=${accounts.slice(0, MAX_LISTED)} />`;
    }}<//>
  <//>`;
}

function Ego({ ego }) {
  const { address: { options }, colourAt, colourOf } = useSession();
  const [deep, least] = [options.view === "3d", numberOf(options.followers, 0)];
  const column = (name) => ego.accounts.map((account) => account[name]);
  const scene = useMemo(() => {
    const [x, y, z] = spread(scaled(["x", "y", "z"].map(column)));
    const cloud = cloudOf({
      accounts: { x, y, z, x2: x, y2: y, pagerank: column("pagerank"), followers: column("followers") },
      colours: ego.accounts.map((each) => ("spectral" in each ? colourAt(each.spectral) : colourOf(each.community))),
      links: { source: ego.links.map(([from]) => from), target: ego.links.map(([, to]) => to) },
      deep, minFollowers: least,
    });
    return { cloud, box: boxOfAccounts(cloud) };
  }, [ego, deep, least]);
  function describe(place) {
    const account = ego.accounts[place];
    const note = [aliasOf(account), `${counted(account.followers, "follower")} in this network`];
    return { name: nameOf(account), note, href: accountLink(account) };
  }
  return html`<div class="map inset">
    <div class="toolbar">
      <${Choice} label="Projection" options=${{ "2d": "2D", "3d": "3D" }} value=${deep ? "3d" : "2d"} onChange=${(view) => adjust({ view })} />
      <${FollowersFilter} followers=${column("followers")} least=${least} />
    </div>
    <${Picture} ...${scene} label="Ego network" subject=${deep} groups=${NO_GROUPS} describe=${describe} named />
  </div>`;
}

/** To the size that the camera is made for. */
function scaled(axes) {
  const reach = Math.max(1e-9, ...axes.flat().map(Math.abs));
  return axes.map((values) => values.map((value) => value / reach));
}

/** Accounts with the same followers have the same place: set them around it in a spiral. */
function spread([x, y, z]) {
  const taken = new Map();
  const nudges = x.map((_, place) => {
    const spot = `${Math.round(40 * x[place])} ${Math.round(40 * y[place])}`;
    const before = taken.get(spot) ?? 0;
    taken.set(spot, before + 1);
    return [0.3 * Math.sqrt(before / (x.length + 8)), 2.4 * before];
  });
  const moved = (values, along) => values.map((value, place) => value + nudges[place][0] * along(nudges[place][1]));
  return [moved(x, Math.cos), moved(y, Math.sin), z];
}
