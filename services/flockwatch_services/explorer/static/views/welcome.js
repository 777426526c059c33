// An instance without a snapshot.
import { link } from "../core/address.js";
import { counted } from "../core/format.js";
import { useSession } from "../core/session.js";
import { Logo } from "../parts/icons.js";
import { Card, useTitle } from "../parts/page.js";
import { Empty } from "../parts/states.js";
import { FilePicker } from "../importing/files.js";
import { html } from "../vendor/preact.js";

export function WelcomeView() {
  const { source, status } = useSession();
  useTitle("Welcome");
  if (!source.live) return html`<${Empty} title="This report is empty">Its files held no accounts.<//>`;
  if (status.events.accepted && !status.caught_up.snapshot) {
    return html`<div class="page welcome loading" role="status">
      <${Logo} />
      <h1>Making the first snapshot</h1>
      <p class="lead">${counted(status.events.accepted, "event")} so far. The map will appear here by itself.</p>
      <a href=${link("status")}>See the status</a>
    </div>`;
  }
  const event = '{"type": "retweet", "source": "alice", "target": "bob"}';
  const events = new URL(source.url("events"), location.href);
  return html`<div class="page welcome">
    <${Logo} />
    <h1>Nothing to watch yet</h1>
    <p class="lead">Give flockwatch some events, and it will find who belongs together and who leads.</p>
    <${FilePicker} />
    <div class="columns">
      <${Card} title="Watch Bluesky" note="Live, with no key"><pre>flockwatch run --bluesky</pre><//>
      <${Card} title="Try the demo" note="Communities that grow, merge and split"><pre>flockwatch demo</pre><//>
    </div>
    <${Card} title="Send your own events" note="One JSON event a line">
      <pre>${`curl ${events} \\\n  -d '${event}'`}</pre>
    <//>
  </div>`;
}
