// The parts of the report's map that the views draw. A link is [source, target], as places among the accounts.

const pairsOf = ({ source, target }) => source.map((from, link) => [from, target[link]]);

function linksAmong(accounts, links) {
  const places = new Map(accounts.map(({ place }, at) => [place, at]));
  return links.filter((link) => link.every((end) => places.has(end))).map((link) => link.map((end) => places.get(end)));
}

export function communityPicture(map, members) {
  const links = linksAmong(members, pairsOf(map.links));
  const columns = Object.keys(map.accounts).map((name) => [name, members.map((member) => member[name])]);
  return {
    accounts: Object.fromEntries(columns),
    links: { source: links.map(([from]) => from), target: links.map(([, to]) => to) },
  };
}

/** `ego.links` marks those of the map's links that count as following, and `ego.follows` counts each account's, held or not. */
export function egoPicture({ map, ego }, accounts, { place }) {
  const follows = pairsOf(map.links).filter((_, link) => ego.links[link]);
  const members = follows.filter(([from]) => from === place).map(([, to]) => accounts[to]);
  const links = linksAmong(members, follows);
  const followers = Map.groupBy(links, ([, to]) => to);
  return {
    relation: ego.relation, links, left_out: ego.follows[place] - members.length,
    accounts: members.map((member, at) => ({ ...member, followers: followers.get(at)?.length ?? 0 })),
  };
}
