// Chooses the view for an address, and frames it.
import { useAddress } from "./core/address.js";
import { useOnChange } from "./core/change.js";
import { SessionProvider, useSession } from "./core/session.js";
import { DropAnywhere } from "./importing/files.js";
import { Header, Notices } from "./parts/header.js";
import { Empty, Failure, Loading } from "./parts/states.js";
import { html, render, useErrorBoundary, useRef } from "./vendor/preact.js";
import { AccountView } from "./views/account.js";
import { AttributesView } from "./views/attributes.js";
import { CommunitiesView } from "./views/communities.js";
import { CommunityView } from "./views/community.js";
import { InfluenceView } from "./views/influence.js";
import { MapView } from "./views/map.js";
import { RankingView } from "./views/ranking.js";
import { SegmentsView } from "./views/segments.js";
import { StatusView } from "./views/status.js";
import { TablesView } from "./views/tables.js";
import { TimeView } from "./views/time.js";
import { TopicsView } from "./views/topics.js";
import { WelcomeView } from "./views/welcome.js";

// By section: the view without an id, and the view with one.
const VIEWS = new Map([
  ["map", [MapView]],
  ["communities", [CommunitiesView, CommunityView]],
  ["accounts", [RankingView, AccountView]],
  ["attributes", [AttributesView]],
  ["influence", [InfluenceView, InfluenceView]],
  ["segments", [SegmentsView]],
  ["topics", [TopicsView]],
  ["time", [TimeView]],
  ["tables", [TablesView, TablesView]],
  ["status", [StatusView]],
]);

export function start(source) {
  render(html`<${App} source=${source} />`, document.body);
}

function App({ source }) {
  const address = useAddress();
  const main = useRef();
  const place = `${address.section}/${address.id}`;
  useOnChange(place, () => {
    main.current.focus({ preventScroll: true });
    scrollTo(0, 0);
  });
  return html`
    <${SessionProvider} source=${source} address=${address}>
      <${Header} onSkip=${() => main.current.focus()} />
      <main ref=${main} tabindex="-1">
        <${Notices} />
        <${View} key=${address.section === "influence" ? "influence" : place} />
      </main>
      ${source.live && html`<${DropAnywhere} />`}
    <//>`;
}

function View() {
  const { address, status, offline, directory } = useSession();
  const [fault, retry] = useErrorBoundary((error) => console.error(error));
  const Chosen = VIEWS.get(address.section)?.[address.id === null ? 0 : 1];
  if (fault) return html`<${Failure} error=${fault} retry=${retry} />`;
  if (!Chosen) {
    return html`<${Empty} title="There is no such page"><a href="#/map">Go to the map</a><//>`;
  }
  if (!status) return offline ? html`<${Failure} error=${offline} />` : html`<${Loading} />`;
  if (Chosen === StatusView) return html`<${StatusView} />`;
  if (!status.snapshot?.accounts) return html`<${WelcomeView} />`;
  if (directory.error) return html`<${Failure} ...${directory} />`;
  return directory.data ? html`<${Chosen} />` : html`<${Loading} />`;
}
