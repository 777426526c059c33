// The exported tables that have no view of their own, line by line.
import { link } from "../core/address.js";
import { precise, sentence, whole } from "../core/format.js";
import { useAnswer, useSession } from "../core/session.js";
import { Card, Page, Scrolling } from "../parts/page.js";
import { Await, Empty } from "../parts/states.js";
import { Pager, Table, usePage } from "../parts/table.js";
import { html } from "../vendor/preact.js";

const titleOf = (name) => sentence(name.replaceAll("_", " "));

function shown(value) {
  if (Array.isArray(value)) return value.map(shown).join(", ");
  if (typeof value === "number" && !Number.isInteger(value)) return Math.abs(value) < 1000 ? precise(value) : whole(value);
  return typeof value === "object" && value !== null ? JSON.stringify(value) : String(value ?? "–");
}

export function TablesView() {
  const { address: { id } } = useSession();
  const answer = useAnswer("tables");
  const names = answer.data?.plain ?? [];
  const chosen = id ?? names[0];
  const others = names.filter((name) => name !== chosen)
    .map((name) => html`<a class="button" href=${link("tables", name)}>${titleOf(name)}</a>`);
  return html`<${Page} title="Tables" lead="Further results, as they are exported." actions=${others}>
    <${Await} answer=${answer}>${() => (chosen
      ? html`<${Lines} name=${chosen} />`
      : html`<div class="card"><${Empty} title="No further tables">Every result has a view of its own.<//></div>`)}
    <//>
  <//>`;
}

function Lines({ name }) {
  const answer = usePage(`tables/${encodeURIComponent(name)}`, {}, 25);
  const { held, total } = answer.data ?? {};
  const columns = (page) => page.columns.map((column) => ({
    title: titleOf(column),
    kind: page.items.some((line) => typeof line[column] === "number") ? "number" : null,
    cell: (line) => html`<bdi>${shown(line[column])}</bdi>`,
  }));
  return html`<${Card} title=${titleOf(name)} note=${held < total && `This report holds the first ${whole(held)} of ${whole(total)} lines.`}>
    <${Await} answer=${answer} empty=${html`<${Empty} title="No lines" />`}>${(page) => html`
      <${Scrolling} label=${titleOf(name)}><${Table} columns=${columns(page)} items=${page.items} /><//>
      <${Pager} page=${{ ...page, total: held ?? total }} />`}
    <//>
  <//>`;
}
