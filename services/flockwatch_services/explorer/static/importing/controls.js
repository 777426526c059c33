// The controls that say how to read a file. The API's messages name them by their parameters.
import { sentence } from "../core/format.js";
import { html } from "../vendor/preact.js";

const TYPES = ["retweet", "reply", "quote", "mention", "follow", "profile"];
const column = (label) => ({ label, isColumn: true });
const FOR_ALL = { attributes: { label: "The file holds", unset: "Links, posts or profiles", choices: { true: "My own attributes" } } };
const FOR_ATTRIBUTES = { source_column: column("Account column") };
const FOR_EVENTS = {
  type: { label: "Type of row", choices: Object.fromEntries(TYPES.map((type) => [type, sentence(type)])) },
  reverse: { label: "Direction", choices: { true: "Swap source and target" } },
  day_first: { label: "Dates", choices: { true: "Day first", false: "Month first" } },
  source_column: column("Source column"),
  target_column: column("Target column"),
  weight_column: column("Weight column"),
  time_column: column("Time column"),
  author_column: column("Author column"),
  text_column: column("Text column"),
  account: { label: "Owner of the list" },
};
// As in "pass day_first=true", and not inside a user's quoted text or an address.
const PARAMETER = /(?<![\w'"?&/])(pass )?([a-z_]+)=(true|false|'[^']*'|[\w@.]*\w)?/g;

const controlsFor = (options) => ({ ...FOR_ALL, ...(options.attributes ? FOR_ATTRIBUTES : FOR_EVENTS) });

/** A message of the API with the controls' labels in place of its parameters. */
export function inOwnWords(message, options) {
  return message.replace(PARAMETER, (whole, verb, name, value) => {
    const control = controlsFor(options)[name];
    if (!control) return whole;
    if (control.choices?.[value]) return `${verb ? "choose " : ""}“${control.choices[value]}”`;
    return `${verb ? "set " : ""}“${control.label}”${value ? ` ${verb ? "to " : ""}${value}` : ""}`;
  });
}

/** `doubts` are messages; the controls that they name are marked. `columns` are the file's. */
export function ReadingControls({ options, columns, doubts, onChange }) {
  const named = new Set(doubts.flatMap((doubt) => [...doubt.matchAll(PARAMETER)].map((found) => found[2])));
  const byNumber = columns.length > 0 && Object.fromEntries(columns.map(({ title }, place) => [place + 1, title]));
  function change({ target: { name, value } }) {
    const kept = name === "attributes" ? {} : options;
    onChange({ ...kept, [name]: value || null });
  }
  return html`<div class="fields">
    ${Object.entries(controlsFor(options)).map(([name, { label, unset, choices, isColumn }]) => {
      const offered = isColumn ? byNumber : choices;
      const field = { name, value: options[name] ?? "", onChange: change };
      return html`<label key=${name} class=${named.has(name) ? "asked" : null}>${label}
        ${offered ? html`<select ...${field}>
          <option value="">${unset ?? "As the file says"}</option>
          ${Object.entries(offered).map(([value, text]) => html`<option value=${value}>${text}</option>`)}
        </select>` : html`<input type="text" name=${name} defaultValue=${field.value} onChange=${change} />`}
      </label>`;
    })}
  </div>`;
}
