// The accounts and tables that report.html holds.
import { linesOf } from "../core/columns.js";

export function missing(message) {
  return Object.assign(new Error(message), { status: 404 });
}

const folded = (id) => id.normalize().toLowerCase().replace(/^@/, "");
const plain = (text) => text.normalize("NFKD").replace(/\p{Mn}/gu, "").toLowerCase();

export class Held {
  #index;

  constructor({ map, tables, snapshot }) {
    this.map = map;
    this.accounts = linesOf(map.accounts).map((account, place) => Object.assign(account, { place }));
    this.byRow = new Map(this.accounts.map((account) => [account.row, account]));
    this.whole = this.accounts.length === snapshot.accounts;
    for (const [name, columns] of Object.entries(tables)) this[name] = linesOf(columns);
  }

  /** The lines of a table with the accounts that their `row` names. */
  named(lines) {
    return lines.map((line) => ({ ...this.byRow.get(line.row), ...line }));
  }

  find(id, network) {
    const wanted = folded(id);
    const named = (name) => name !== null && folded(name) === wanted;
    const there = this.accounts.filter((each) => network == null || each.network === network);
    const found = [there.filter((each) => named(each.account)), there.filter((each) => named(each.handle))].flat();
    if (found.length) return found.find((each) => !each.network) ?? found[0];
    throw missing(this.whole ? `no account '${id}'` : `'${id}' is not among the best-ranked accounts, which this report holds`);
  }

  /** In the order of /v1/search. */
  search(query) {
    const wanted = plain(query.replace(/\s+/g, " ").replace(/^@/, ""));
    this.#index ??= this.accounts.map(({ account, handle, name }) =>
      plain(["", account, handle, name, ""].map((text) => text?.replace(/^@/, "")).join("\n")));
    const kinds = [[`\n${wanted}\n`], [`\n${wanted}`, ` ${wanted}`], [wanted]]; // whole, a word's start, anywhere
    const closeness = ({ place }) => kinds.findIndex((parts) => parts.some((part) => this.#index[place].includes(part)));
    return this.accounts.filter((each) => wanted && closeness(each) >= 0).sort((a, b) => closeness(a) - closeness(b));
  }

  /** The accounts that one links to, best-ranked first. */
  linkedFrom({ place }) {
    const { source, target } = this.map.links;
    return target.filter((_, link) => source[link] === place).map((to) => this.accounts[to]);
  }

  /** [source, target] as places in `accounts`, for each link among them. */
  linksAmong(accounts) {
    const places = new Map(accounts.map(({ place }, at) => [place, at]));
    const { source, target } = this.map.links;
    return source.flatMap((from, link) =>
      (places.has(from) && places.has(target[link]) ? [[places.get(from), places.get(target[link])]] : []));
  }
}
