// Choices, sliders and menus.
import { html, useId } from "../vendor/preact.js";
import { useSession } from "../core/session.js";
import { Icon } from "./icons.js";

/** `options` maps each value to its label. */
export function Choice({ label, options, value, onChange }) {
  const name = useId();
  return html`<div class="choice" role="radiogroup" aria-label=${label}>
    ${Object.entries(options).map(([option, text]) => html`<label>
      <input type="radio" name=${name} checked=${option === value} onChange=${() => onChange(option)} />
      <span>${text}</span>
    </label>`)}
  </div>`;
}

export function Slider({ label, text, value, min = 0, max, onChange }) {
  return html`<label class="slider">
    <span>${label}</span>
    <input type="range" min=${min} max=${max} value=${value} aria-valuetext=${text}
      onInput=${(event) => onChange(event.target.valueAsNumber)} />
    <span class="reading" aria-hidden="true">${text}</span>
  </label>`;
}

export function Toggle({ label, checked, onChange }) {
  return html`<label class="toggle">
    <input type="checkbox" checked=${checked} onChange=${(event) => onChange(event.target.checked)} />${label}
  </label>`;
}

const FORMATS = {
  csv: "CSV", xlsx: "Excel", parquet: "Parquet", json: "JSON", gexf: "GEXF for Gephi", graphml: "GraphML",
};

/** Downloads of the snapshot, or of one community. */
export function ExportMenu({ community }) {
  const { source, pinned } = useSession();
  const close = (event) => event.currentTarget.removeAttribute("open");
  const onKeyDown = (event) => event.key === "Escape" && close(event);
  const onFocusOut = (event) =>
    event.relatedTarget && !event.currentTarget.contains(event.relatedTarget) && close(event);
  if (!source.live) {
    return html`<button type="button" onClick=${() => source.download(community)}>
      <${Icon} name="download" />Export CSV
    </button>`;
  }
  return html`<details class="menu" onKeyDown=${onKeyDown} onfocusout=${onFocusOut}>
    <summary class="button"><${Icon} name="download" />Export</summary>
    <ul class="popup">
      ${Object.entries(FORMATS).map(([format, label]) => html`<li>
        <a download href=${source.url(`exports/${format}`, { community, snapshot: pinned })}>${label}</a>
      </li>`)}
    </ul>
  </details>`;
}
