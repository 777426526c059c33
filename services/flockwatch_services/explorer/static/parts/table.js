// Tables, and their pages.
import { adjust, numberOf } from "../core/address.js";
import { whole } from "../core/format.js";
import { useAnswer, useSession } from "../core/session.js";
import { html } from "../vendor/preact.js";
import { IconButton } from "./icons.js";

/** A column is {title, cell(item, place), kind}; kinds are CSS classes: number, index, extra. */
export function Table({ columns, items, current }) {
  return html`<table class="list">
    <thead><tr>${columns.map(({ title, kind }) => html`<th scope="col" class=${kind}>${title}</th>`)}</tr></thead>
    <tbody>
      ${items.map((item, place) => html`<tr aria-current=${current?.(item) || null}>
        ${columns.map(({ cell, kind }) => html`<td class=${kind}>${cell(item, place)}</td>`)}
      </tr>`)}
    </tbody>
  </table>`;
}

/** `useAnswer` for the page of a list that the address's `option` names. */
export function usePage(path, options, limit, option = "from", subject = path) {
  const offset = Math.floor(numberOf(useSession().address.options[option], 0));
  return useAnswer(path, { ...options, offset, limit }, subject);
}

export function Pager({ page: { total, offset, limit }, option = "from" }) {
  if (total <= limit && !offset) return null;
  const last = Math.min(offset + limit, total);
  const turn = (to, possible) => ({
    "aria-disabled": !possible,
    onClick: () => possible && adjust({ [option]: to > 0 ? to : null }),
  });
  return html`<div class="pager">
    <span class="note">${whole(Math.min(offset + 1, total))}–${whole(last)} of ${whole(total)}</span>
    <${IconButton} name="left" label="Previous page" ...${turn(Math.min(offset, total) - limit, offset > 0)} />
    <${IconButton} name="right" label="Next page" ...${turn(last, last < total)} />
  </div>`;
}

/** A value beside a bar that is `share` of its full length. */
export function Bar({ share, colour, children }) {
  return html`<span class="bar">
    <span class="track"><span style=${{ width: `${100 * Math.min(share || 0, 1)}%`, background: colour }}></span></span>
    <span class="amount">${children}</span>
  </span>`;
}
