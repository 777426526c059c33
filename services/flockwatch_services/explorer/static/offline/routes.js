// The API's routes, answered from what the report holds. A list is paged by the caller.
import { missing } from "./held.js";

const of = (lines, field, value) => lines.filter((line) => line[field] === value);

/** A `*` in a path stands for one part, which its route gets after the options. */
export function routesOf(held, data) {
  return {
    status: () => ({ events: data.snapshot.events, accounts: data.snapshot.accounts, snapshot: data.snapshot }),
    "events/rejected": () => data.rejections.map((reason) => ({ reason })),
    graph: ({ community = null, limit }) => graph(held, data, community, limit),
    rankings: () => held.accounts,
    search: ({ q }) => held.search(q),
    "accounts/*": ({ network }, id) => held.find(id, network),
    ego: ({ account, network }) => ego(held, held.find(account, network)),
    recommendations: ({ account, network }) => suggestions(held, held.find(account, network)),
    flows: () => data.flows,
    ...communityRoutes(held),
    ...influenceRoutes(held, data.trees),
    "segments/dendrogram": () => ({ dendrogram: data.dendrogram }),
    "segments/*/members": (_, id) =>
      held.named(held.segment_members.filter((each) => [each.segment, each.second_segment].includes(Number(id)))),
    topics: () => held.topics,
    "topics/counts": ({ by }) => data.counts[by] ?? [],
    people: (options) => people(held, options),
  };
}

function communityRoutes(held) {
  const about = (lines, id) => of(lines, "community", Number(id));
  return {
    communities: () => held.communities,
    "communities/*": (_, id) => ({
      ...about(held.communities, id)[0],
      neighbours: about(held.neighbours, id).map(({ other, share, row }) =>
        ({ community: other, share, bridge: held.byRow.get(row) })),
    }),
    "communities/*/members": (_, id) => about(held.accounts, id),
    "communities/*/subcommunities": (_, id) => about(held.subcommunities, id),
    "communities/*/history": (_, id) => about(held.history, id),
    changes: ({ community }) =>
      held.changes.filter((each) => community == null || [each.community, each.other].includes(community)),
  };
}

function influenceRoutes(held, trees) {
  const parents = new Map(held.roots.map(({ row, parent_row: parent }) => [row, parent]));
  /** Follows `next` from an account, until it ends or comes round. */
  function walk(account, next) {
    const seen = new Set([account]);
    for (const step of seen) if (held.byRow.has(next(step))) seen.add(held.byRow.get(next(step)));
    return [...seen];
  }
  return {
    influence: ({ parent, network }) =>
      held.named(parent ? of(held.roots, "parent_row", held.find(parent, network).row) : held.clusters),
    "influence/accounts/*": ({ network }, id) => {
      const account = held.find(id, network);
      const root = held.byRow.get(account.root);
      if (!root) return { chain: [], ancestors: [] };
      const chain = [...new Set([...walk(account, ({ via }) => via), root])];
      return { chain, ancestors: walk(root, ({ row }) => parents.get(row)).slice(1) };
    },
    "influence/trees/*": ({ network }, id) => {
      const { row } = held.find(id, network);
      const tree = trees.find(({ rows }) => rows[0] === row);
      if (!tree) throw missing(`this report holds the trees of the ${trees.length} largest clusters only`);
      return { levels: tree.levels, nodes: held.named(tree.nodes.map((node, at) => ({ ...node, row: tree.rows[at] }))) };
    },
  };
}

function graph(held, data, community, limit) {
  if (community === null || limit === 0) return { ...held.map, community, total: data.snapshot.accounts };
  const members = of(held.accounts, "community", community);
  const links = held.linksAmong(members);
  const columns = Object.keys(held.map.accounts).map((name) => [name, members.map((member) => member[name])]);
  return {
    ...held.map, community,
    total: of(held.communities, "community", community)[0].size,
    accounts: Object.fromEntries(columns),
    links: { source: links.map(([from]) => from), target: links.map(([, to]) => to) },
  };
}

function ego(held, account) {
  const members = held.linkedFrom(account);
  const links = held.linksAmong(members);
  const followers = Map.groupBy(links, ([, to]) => to);
  const accounts = members.map((member, at) => ({ ...member, followers: followers.get(at)?.length ?? 0 }));
  return { accounts, links };
}

function suggestions(held, account) {
  const known = new Set([account, ...held.linkedFrom(account)].map(({ row }) => row));
  const own = of(held.suggestions, "community", account.community);
  return held.named((own.length ? own : of(held.suggestions, "community", null)).filter(({ row }) => !known.has(row)));
}

function people(held, { topic, account, network }) {
  const profiles = Map.groupBy(held.profiles, ({ person }) => person);
  const found = account ? of(held.people, "person", held.find(account, network).person) : of(held.people, "topic", topic);
  return found.map((person) => ({ ...person, accounts: profiles.get(person.person) }));
}
