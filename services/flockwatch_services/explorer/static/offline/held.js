// The accounts and answers that report.html holds.
import { linesOf } from "../core/columns.js";

export function missing(message) {
  return Object.assign(new Error(message), { status: 404 });
}

// Typed text cannot be answered beforehand, so it is folded here as the API folds it.
const folded = (id) => id.normalize().toLowerCase().replace(/^@/, "");
const plain = (text) => text.normalize("NFKD").replace(/\p{Mn}/gu, "").toLowerCase();

export class Held {
  #answers;

  constructor({ map, details, attributes, answers }) {
    this.#answers = new Map(Object.entries(answers));
    this.accounts = linesOf({ ...map.accounts, ...details })
      .map((account, place) => Object.assign(account, { place, attributes: attributes[place] }));
    this.byRow = new Map(this.accounts.map((account) => [account.row, account]));
    this.byCommunity = Map.groupBy(this.accounts, ({ community }) => community);
    this.whole = this.accounts.length === answers.status.accounts;
  }

  /** The answer that was recorded for an address, if there is one. */
  answer(address) {
    return this.named(this.#answers.get(address));
  }

  /** A value in which each line with a `row` also has the fields of that account. */
  named(value) {
    if (value === null || typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map((each) => this.named(each));
    if ("row" in value) return { ...this.byRow.get(value.row), ...value };
    return Object.fromEntries(Object.entries(value).map(([field, each]) => [field, this.named(each)]));
  }

  /** The account with an id or a handle. */
  find(id, network) {
    const wanted = folded(id);
    const there = this.accounts.filter((each) => network == null || each.network === network);
    const having = (field) => there.filter((each) => each[field] !== null && folded(each[field]) === wanted);
    const found = [having("account"), having("handle")].find((some) => some.length);
    if (!found) {
      throw missing(this.whole ? `no account '${id}'` : `'${id}' is not among the best-ranked accounts, which this report holds`);
    }
    const meant = found.length > 1 ? found.filter((each) => !each.network) : found;
    if (meant.length !== 1) throw missing(`several accounts are called '${id}': search for it`);
    return meant[0];
  }

  /** In the order of /v1/search. */
  search(query) {
    const wanted = plain(query.replace(/\s+/g, " ").replace(/^@/, ""));
    const kinds = [[`\n${wanted}\n`], [`\n${wanted}`, ` ${wanted}`], [wanted]]; // whole, a word's start, anywhere
    const closeness = ({ text }) => kinds.findIndex((parts) => parts.some((part) => text.includes(part)));
    return this.accounts.filter((each) => wanted && closeness(each) >= 0).sort((a, b) => closeness(a) - closeness(b));
  }
}
