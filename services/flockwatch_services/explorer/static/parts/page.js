// The frame of a view: its heading, cards and figures.
import { html, useEffect } from "../vendor/preact.js";

export function useTitle(title) {
  useEffect(() => {
    document.title = `${title} · flockwatch`;
  }, [title]);
}

export function Page({ title, heading, lead, above, actions, children }) {
  useTitle(title);
  return html`<div class="page">
    <div class="page-head">
      <div>
        ${above}
        <h1>${heading ?? title}</h1>
        ${lead && html`<p class="lead">${lead}</p>`}
      </div>
      ${actions && html`<div class="actions">${actions}</div>`}
    </div>
    ${children}
  </div>`;
}

export function Card({ title, note, actions, children }) {
  return html`<section class="card">
    <div class="card-head">
      <div><h2>${title}</h2>${note && html`<p class="note">${note}</p>`}</div>
      ${actions && html`<div class="actions">${actions}</div>`}
    </div>
    ${children}
  </section>`;
}

/** Each figure is [label, value, note]. */
export function Figures({ figures }) {
  return html`<dl class="figures">
    ${figures.map(([label, value, note]) => html`<div>
      <dt>${label}</dt>
      <dd>${value}${note && html`<span class="note">${note}</span>`}</dd>
    </div>`)}
  </dl>`;
}

export function Tags({ words }) {
  return html`<ul class="tags">${words.map((word) => html`<li><bdi>${word}</bdi></li>`)}</ul>`;
}

/** For what may be wider than the screen. */
export function Scrolling({ label, children }) {
  return html`<div class="scrolling" role="group" aria-label=${label} tabindex="0">${children}</div>`;
}
