// Loading, empty and failed.
import { changed } from "../core/address.js";
import { sentence } from "../core/format.js";
import { useSession } from "../core/session.js";
import { html } from "../vendor/preact.js";
import { Icon, Logo } from "./icons.js";

export function Loading() {
  return html`<div class="state loading" role="status" aria-busy="true"><${Logo} />Loading…</div>`;
}

export function Empty({ title, children }) {
  return html`<div class="state"><strong>${title}</strong>${children && html`<p>${children}</p>`}</div>`;
}

export function Failure({ error, retry }) {
  const { pinned } = useSession();
  const missing = error.status === 404;
  return html`<div class="state failure" role="alert">
    <${Icon} name="alert" />
    <strong>${missing ? "Not found" : "This could not be loaded"}</strong>
    <p>${error.status ? sentence(error.message) : error.message}.</p>
    ${retry && !missing && html`<button type="button" onClick=${retry}>Try again</button>`}
    ${missing && pinned !== null && html`<a href=${changed({ snapshot: null })}>Look in the latest snapshot</a>`}
  </div>`;
}

/** Calls its child with an answer's data. A list without items shows `empty`, if that is given. */
export function Await({ answer, empty, children }) {
  if (answer.error) return html`<${Failure} ...${answer} />`;
  if (!answer.data) return html`<${Loading} />`;
  const shown = empty && !answer.data.items.length ? empty : children(answer.data);
  return html`<div class="answer" aria-busy=${answer.busy}>${shown}</div>`;
}
