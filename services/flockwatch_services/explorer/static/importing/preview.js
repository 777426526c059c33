// What was understood of a file.
import { counted, shortened, whole } from "../core/format.js";
import { Scrolling } from "../parts/page.js";
import { html } from "../vendor/preact.js";
import { inOwnWords } from "./controls.js";

const SHOWN_LETTERS = 80;
const FIELDS = {
  type: "Type", source: "Account", target: "Acts on", time: "Time (UTC)", weight: "Weight", text: "Text",
  handle: "Handle", name: "Name", attributes: "Attributes",
};

export function Counts({ receipt: { format, read, rejected } }) {
  const types = Object.entries(read).map(([type, count]) => `${whole(count)} ${type}`);
  return html`<p>Read as <strong>${format}</strong>: ${types.join(", ") || "no events"}; ${counted(rejected, "line")} rejected.</p>`;
}

/** A note on roles is left out where `columns` show them. */
export function Remarks({ receipt: { notes, examples }, options, columns = [] }) {
  const news = notes.filter((note) => !columns.some(({ title, role }) => note.startsWith(`'${title}' is the ${role}`)));
  return html`<ul class="note remarks">
    ${[...news, ...examples].map((line) => html`<li>${inOwnWords(line, options)}</li>`)}
  </ul>`;
}

/** The columns that have a role, and how many have none. */
export function Columns({ columns }) {
  const used = columns.filter(({ role }) => role);
  const unused = columns.length - used.length;
  return used.length > 0 && html`<ul class="tags" aria-label="Columns">
    ${used.map(({ title, role }) => html`<li><bdi>${title}</bdi> <span class="note">→ ${role}</span></li>`)}
    ${unused > 0 && html`<li class="note">${counted(unused, "column")} not used</li>`}
  </ul>`;
}

function shown(field, value) {
  if (value == null) return field === "weight" ? "1" : "";
  if (field === "time") return value.replace("T", " ").replace(/(\.\d+)?Z$/, "");
  const text = field === "attributes" ? Object.entries(value).map((pair) => pair.join(": ")).join(" · ") : String(value);
  return shortened(text, SHOWN_LETTERS);
}

export function FirstEvents({ events }) {
  const fields = Object.keys(FIELDS).filter((field) => events.some((event) => field in event));
  return events.length > 0 && html`<${Scrolling} label="First events"><table class="sample">
    <thead><tr>${fields.map((field) => html`<th scope="col">${FIELDS[field]}</th>`)}</tr></thead>
    <tbody>${events.map((event) => html`<tr>
      ${fields.map((field) => html`<td><bdi>${shown(field, event[field])}</bdi></td>`)}
    </tr>`)}</tbody>
  </table><//>`;
}
