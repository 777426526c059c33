// The map of all communities, or of one that is open.
import { accountLink, changed, link } from "../core/address.js";
import { lineOf, sum } from "../core/columns.js";
import { aliasOf, counted, nameOf, whole } from "../core/format.js";
import { useSession } from "../core/session.js";
import { html, useMemo } from "../vendor/preact.js";
import { boxAround, boxOfAccounts, cloudOf, middleOf } from "./cloud.js";
import { Picture } from "./picture.js";

const NAMED_PARTS = 9;
const FRAMED_SHARE = 0.97; // of the accounts in communities; the smallest may lie out of view

/** `map` is an answer of /v1/graph. */
export function CommunityMap({ map, subcommunities, deep = false, linked = true, minFollowers = 0 }) {
  const { address, colourOf, colourAt, communities } = useSession();
  const { accounts, community: open } = map;
  const opening = (community) =>
    address.section === "map" ? changed({ community }) : link("map", null, { community });
  const scene = useMemo(() => {
    const inner = new Map(subcommunities?.map(({ subcommunity }, place) => [subcommunity, place]));
    const colours = inner.size > 1
      ? accounts.subcommunity.map((subcommunity) => colourAt(inner.get(subcommunity), communities.get(open)?.colour))
      : accounts.community.map(colourOf);
    const loose = (place) => accounts.community[place] === null && communities.size > 0;
    const cloud = cloudOf({ accounts, colours, links: linked && map.links, deep, minFollowers, loose });
    const groups = groupsOf(map, cloud, open, opening);
    const parts = inner.size > 1 ? partsOf(accounts, cloud, colours, subcommunities) : [];
    return { cloud, groups: [...parts, ...groups], box: boxOf(map, cloud, groups, open) };
  }, [map, communities, subcommunities, deep, linked, minFollowers]);

  function describe(place) {
    const account = lineOf(accounts, place);
    const opens = open === null && account.community !== null;
    return {
      name: nameOf(account),
      note: [aliasOf(account), communities.get(account.community)?.name, counted(account.followers, "follower")],
      href: opens ? opening(account.community) : accountLink(account),
      group: opens ? account.community : null,
    };
  }
  return html`<${Picture} ...${scene} describe=${describe} named=${open !== null || map.communities.length < 2}
    subject=${`${open} ${deep} ${map.coordinates}`} label=${`Map of ${whole(scene.cloud.shown.length)} accounts`} />`;
}

function groupsOf(map, cloud, open, opening) {
  const members = map.coordinates === "pca" && Map.groupBy(cloud.shown, (place) => map.accounts.community[place]);
  return map.communities.flatMap(({ community, name, size, colour, radius, x, y, z, x2, y2 }) => {
    const group = { key: community, colour, size, faint: open !== null && open !== community };
    if (group.faint && cloud.deep) return []; // it could stand in front of the open one
    if (open !== community) Object.assign(group, { name, href: opening(community), note: [counted(size, "account")] });
    if (!members) return [{ ...group, radius: radius * (cloud.deep ? 0.94 : 1.02), position: cloud.deep ? [x, y, z] : [x2, y2, 0] }];
    return members.has(community) ? [{ ...group, position: middleOf(cloud, members.get(community), 6) }] : [];
  });
}

/** The names of the largest subcommunities, each at the middle of its members. */
function partsOf(accounts, cloud, colours, subcommunities) {
  const members = Map.groupBy(cloud.shown, (place) => accounts.subcommunity[place]);
  return subcommunities.slice(0, NAMED_PARTS).flatMap(({ subcommunity, name }) => {
    const places = members.get(subcommunity);
    if (!places) return [];
    return [{ key: `part ${subcommunity}`, name, colour: colours[places[0]], position: middleOf(cloud, places, 0) }];
  });
}

function boxOf(map, cloud, groups, open) {
  if (map.coordinates === "pca" || !groups.length) return boxOfAccounts(cloud);
  if (open !== null) return boxAround(groups.filter(({ key }) => key === open));
  let left = FRAMED_SHARE * sum(groups.map(({ size }) => size));
  return boxAround(groups.filter(({ size }, place) => (left -= size) + size > 0 || place < 100));
}
