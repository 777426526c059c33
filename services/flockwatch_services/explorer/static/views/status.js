// What is coming in, how far behind each stage is, and what was rejected.
import { LineChart } from "../charts/line.js";
import { largest, sum } from "../core/columns.js";
import { counted, duration, moment, precise, sentence, whole } from "../core/format.js";
import { recentRate } from "../core/pulse.js";
import { useRequest } from "../core/request.js";
import { useSession } from "../core/session.js";
import { ExportMenu } from "../parts/controls.js";
import { Card, Figures, Page } from "../parts/page.js";
import { Await, Loading } from "../parts/states.js";
import { Bar, Table } from "../parts/table.js";
import { FilePicker } from "../importing/files.js";
import { html } from "../vendor/preact.js";

const SHOWN_REJECTIONS = 20;

export function StatusView() {
  const { source, status, rates, time } = useSession();
  const { events, lag, snapshot, problems } = status;
  const stored = ["Events stored", whole(events.accepted), `among ${counted(status.accounts, "account")}`];
  const rejected = ["Rejected", whole(events.rejected), events.late > 0 && `and ${whole(events.late)} too late`];
  const exporting = snapshot && html`<${ExportMenu} />`;
  if (!source.live) {
    return html`<${Page} title="About this report" lead="A snapshot made on ${moment(snapshot.created)}." actions=${exporting}>
      <${Figures} figures=${[stored, rejected, ["Links", whole(snapshot.links)], ["Accounts in this report", whole(source.held), "the best-ranked"]]} />
      <div class="columns"><${Rejections} /><${Stages} ...${snapshot} /></div>
    <//>`;
  }
  const waiting = lag && lag.gateway + Math.max(lag.matrix, lag.dedup);
  const age = snapshot && duration((time - Date.parse(snapshot.created)) / 1000);
  const figures = [
    ["Events a second", rates.length ? whole(recentRate(rates)) : "–"],
    ["Lag", lag ? whole(waiting) : "–", lag ? "messages and batches waiting" : "unknown"],
    ["Snapshot age", age || "–", snapshot && `number ${snapshot.id}${status.caught_up.snapshot ? ", up to date" : ""}`],
    stored, rejected,
  ];
  return html`<${Page} title="Status" lead="What is coming in, and how far each stage has got."
    actions=${html`<a class="button" href="docs">API reference</a>${exporting}`}>
    ${Object.entries(problems).map(([stage, problem]) => html`<p class="notice bad" role="alert">${sentence(stage)}: ${problem}</p>`)}
    <${Figures} figures=${figures} />
    <div class="columns wide-first">
      <div>
        <${Card} title="Events a second" note="Since this page was opened">
          ${rates.length > 1 ? html`<${LineChart} label="Events a second" points=${rates} />` : html`<${Loading} />`}
        <//>
        <${Rejections} />
      </div>
      <div>
        <${Card} title="Add events"><${FilePicker} /><//>
        ${snapshot && html`<${Stages} ...${snapshot} />`}
      </div>
    </div>
  <//>`;
}

function Rejections() {
  const { source, status } = useSession();
  const { rejected } = status.events;
  const answer = useRequest(source, "events/rejected", { limit: SHOWN_REJECTIONS }, rejected);
  const empty = html`<p class="note">${rejected ? "Their reasons were not kept." : "Nothing has been rejected."}</p>`;
  return html`<${Card} title="Rejected events" note=${rejected > answer.data?.items.length && `${answer.data.items.length} of ${whole(rejected)}`}>
    <${Await} answer=${answer} empty=${empty}>${({ items }) => html`<ul class="entries">
      ${items.map(({ reason, origin, line, time, content }) => html`<li>
        <strong>${sentence(reason)}</strong>
        ${origin && html`<p class="note">${origin}, line ${whole(line)} · ${moment(time)}</p>`}
        ${content && html`<code class="brief">${content}</code>`}
      </li>`)}
    </ul>`}<//>
  <//>`;
}

function Stages({ seconds }) {
  const spent = Object.values(seconds);
  const columns = [
    { title: "Stage", cell: ([stage]) => (stage === "pagerank" ? "PageRank" : sentence(stage)) },
    { title: "Seconds", kind: "measure", cell: ([, each]) => html`<${Bar} share=${each / largest(spent)}>${each.toFixed(2)}<//>` },
  ];
  return html`<${Card} title="Making the snapshot" note="${precise(sum(spent))} seconds in all">
    <${Table} columns=${columns} items=${Object.entries(seconds)} />
  <//>`;
}
