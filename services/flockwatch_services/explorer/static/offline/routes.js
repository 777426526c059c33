// The API's routes that need an account or an option to find their answer. Any other is recorded under its path.
import { queryOf } from "../core/address.js";
import { missing } from "./held.js";
import { communityPicture, egoPicture } from "./pictures.js";

/** A `*` in a path stands for one part, which its route gets after the options. A list is paged by the caller. */
export function routesOf(held, data) {
  const asked = (path, options) => held.answer(`${path}${queryOf(options)}`);
  const members = (community) => held.byCommunity.get(Number(community)) ?? [];
  const details = (id) =>
    held.answer(`communities/${id}`) ?? held.answer("communities").find(({ community }) => community === Number(id));
  return {
    graph({ community = null, limit }) {
      if (community === null || limit === 0) return { ...data.map, community, total: held.answer("status").accounts };
      return { ...data.map, ...communityPicture(data.map, members(community)), community, total: details(community).size };
    },
    "attributes/communities": ({ attribute }) =>
      held.answer(`attributes/${held.answer("attributes").items.findIndex(({ name }) => name === attribute)}`),
    rankings: () => held.accounts,
    search: ({ q }) => held.search(q),
    "accounts/*": ({ network }, id) => held.find(id, network),
    "communities/*": (_, community) => details(community),
    "communities/*/members": (_, community) => members(community),
    changes: ({ community }) => asked("changes", { community }) ?? [],
    ego: ({ account, network }) => egoPicture(data, held.accounts, held.find(account, network)),
    recommendations: ({ account, network }) =>
      held.named((held.find(account, network).suggestions ?? []).map((line) => data.suggestions[line])),
    influence: ({ parent, network }) => asked("influence", { parent: parent && held.find(parent, network).row }),
    "influence/accounts/*"({ network }, id) {
      const { chain } = held.find(id, network);
      if (!chain) throw missing("this report holds the chains of the best-ranked accounts only");
      const ancestors = held.answer(`influence/ancestors/${chain.at(-1)}`) ?? [];
      return { chain: chain.map((row) => held.byRow.get(row)), ancestors };
    },
    "influence/trees/*"({ network }, id) {
      const tree = held.answer(`influence/trees/${held.find(id, network).row}`);
      if (tree) return tree;
      throw missing(`this report holds the trees of the ${held.answer("influence").length} largest clusters only`);
    },
    "topics/counts": ({ by }) => asked("topics/counts", { by }),
    people({ topic, account, network }) {
      const persons = account ? [held.find(account, network).person] : asked("people", { topic });
      return persons.flatMap((person) => held.answer(`people/${person}`) ?? []);
    },
  };
}
