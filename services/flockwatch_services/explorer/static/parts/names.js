// Accounts and communities as links.
import { accountLink, link } from "../core/address.js";
import { aliasOf, nameOf } from "../core/format.js";
import { useSession } from "../core/session.js";
import { html } from "../vendor/preact.js";

export function Dot({ colour }) {
  return html`<span class="dot" style=${{ background: colour }}></span>`;
}

export function AccountName({ account }) {
  const alias = aliasOf(account);
  return html`<span class="named">
    <bdi class="name">${nameOf(account)}</bdi>${alias && html`<bdi class="alias">${alias}</bdi>`}
  </span>`;
}

export function AccountLink({ account, section }) {
  return html`<a class="plain" href=${accountLink(account, section)}><${AccountName} account=${account} /></a>`;
}

export function AccountChips({ accounts, section }) {
  return html`<ul class="chain apart">
    ${accounts.map((account) => html`<li><${AccountLink} account=${account} section=${section} /></li>`)}
  </ul>`;
}

export function CommunityLink({ community }) {
  const { communities } = useSession();
  const known = communities.get(community);
  if (!known) return html`<span class="note">${community == null ? "None" : `Community ${community}`}</span>`;
  return html`<a class="plain dotted" href=${link("communities", community)}>
    <${Dot} colour=${known.colour} /><bdi class="name">${known.name}</bdi>
  </a>`;
}
