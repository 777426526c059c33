// report.html's stand-in for the API.
import { downloadCsv } from "./csv.js";
import { Held, missing } from "./held.js";
import { routesOf } from "./routes.js";

function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** Of a long list, the report may hold only the first `held` lines. */
function pageOf(answer, { offset = 0, limit = 100 }) {
  const { items } = answer;
  return items ? { ...answer, held: items.length, offset, limit, items: items.slice(offset, offset + limit) } : answer;
}

export async function reportSource(packed) {
  const data = await unpack(packed);
  const held = new Held(data);
  const routes = Object.entries(routesOf(held, data))
    .map(([path, route]) => [new RegExp(`^${path.replace("*", "([^/]+)")}$`), route]);
  return {
    live: false,
    held: held.accounts.length,
    async get(path, options = {}) {
      const [pattern, route] = routes.find(([each]) => each.test(path)) ?? [];
      const answer = route ? route(options, ...pattern.exec(path).slice(1).map(decodeURIComponent)) : held.answer(path);
      if (!answer) throw missing("this report does not hold that");
      return pageOf(Array.isArray(answer) ? { total: answer.length, items: answer } : answer, options);
    },
    download(community) {
      const members = community === undefined ? held.accounts : held.byCommunity.get(community) ?? [];
      const part = community === undefined ? "" : `-community-${community}`;
      downloadCsv(members, held.answer("attributes").items, `flockwatch${part}${held.whole ? "" : "-top-accounts"}.csv`);
    },
  };
}
