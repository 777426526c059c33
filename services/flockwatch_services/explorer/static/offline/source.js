// report.html's stand-in for the API.
import { downloadCsv } from "./csv.js";
import { Held, missing } from "./held.js";
import { routesOf } from "./routes.js";

function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

export async function reportSource(packed) {
  const data = await unpack(packed);
  const held = new Held(data);
  const routes = Object.entries(routesOf(held, data))
    .map(([path, route]) => [new RegExp(`^${path.replace("*", "([^/]+)")}$`), route]);
  return {
    live: false,
    held: held.accounts.length,
    whole: held.whole && held.map.total_links === held.map.links.source.length,
    async get(path, options = {}) {
      const [pattern, route] = routes.find(([each]) => each.test(path)) ?? [];
      if (!route) throw missing("this report does not hold that");
      const answer = route(options, ...pattern.exec(path).slice(1).map(decodeURIComponent));
      if (!Array.isArray(answer)) return answer;
      const { offset = 0, limit = 100 } = options;
      return { total: answer.length, offset, limit, items: answer.slice(offset, offset + limit) };
    },
    download(community) {
      const members = held.accounts.filter((each) => community === undefined || each.community === community);
      const part = community === undefined ? "" : `-community-${community}`;
      downloadCsv(members, `flockwatch${part}${held.whole ? "" : "-top-accounts"}.csv`);
    },
  };
}
