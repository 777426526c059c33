// What a snapshot's communities are worth: how many accounts they hold, and whether chance explains them.
import { link } from "../core/address.js";
import { counted, sentence, whole } from "../core/format.js";
import { useSession } from "../core/session.js";
import { html } from "../vendor/preact.js";

/** Both counts, from an answer of /v1/graph. */
export function membership({ accounts_in_communities: inside, accounts_in_no_community: outside }) {
  return `${counted(inside, "account")} ${inside === 1 ? "is" : "are"} in a community${outside ? `, and ${whole(outside)} in none` : ""}`;
}

// The note is worded once, on the server. These words in it lead to their views.
const VIEWS = new Map([["rankings", "accounts"], ["influence clusters", "influence"]]);

const linked = (note) => note.split(new RegExp(`(${[...VIEWS.keys()].join("|")})`))
  .map((words) => (VIEWS.has(words) ? html`<a href=${link(VIEWS.get(words))}>${words}</a>` : words));

/** For a snapshot that has data and no communities. */
export function NoCommunities() {
  const note = useSession().directory.data.communities_note ?? "";
  return html`<div class="state">
    <strong>No communities were found</strong>
    <p>${linked(sentence(note.slice(note.indexOf(":") + 1).trim()))}</p>
  </div>`;
}

/** Shows only above communities that are no better than chance. */
export function ChanceNotice() {
  const { communities, directory: { data: { communities_note: note } } } = useSession();
  return communities.size > 0 && note && html`<p class="notice">${linked(note)}</p>`;
}
