// The bar at the top, and the notices under it.
import { changed, link } from "../core/address.js";
import { compact, sentence } from "../core/format.js";
import { recentRate } from "../core/pulse.js";
import { useAnswer, useSession } from "../core/session.js";
import { html, useEffect, useRef } from "../vendor/preact.js";
import { IconButton, Logo } from "./icons.js";
import { Search } from "./search.js";

const SECTIONS = {
  map: "Map", communities: "Communities", accounts: "Accounts", influence: "Influence",
  segments: "Segments", topics: "Topics", time: "Time", attributes: "Attributes", tables: "Tables",
};

export function Header({ onSkip }) {
  const { address, dark, toggleTheme, directory, status } = useSession();
  const hasTables = useAnswer(directory.data ? "tables" : null).data?.plain.length > 0;
  const { accounts, unmatched } = status?.snapshot?.summary.attributes ?? {};
  const hidden = { tables: !hasTables, attributes: !accounts && !unmatched };
  const tabs = useRef();
  useEffect(() => {
    const tab = tabs.current.querySelector("[aria-current]");
    if (tab) tabs.current.scrollLeft = tab.offsetLeft - tabs.current.clientWidth / 3;
  }, [address.section]);
  return html`<header class="top">
    <button type="button" class="skip" onClick=${onSkip}>Skip to the content</button>
    <a class="brand" href=${link("map")} aria-label="flockwatch"><${Logo} /><span>flockwatch</span></a>
    <nav ref=${tabs} aria-label="Views">
      ${Object.entries(SECTIONS).filter(([section]) => !hidden[section]).map(([section, label]) => html`
        <a href=${link(section)} aria-current=${section === address.section ? "page" : null}>${label}</a>`)}
    </nav>
    <${Search} />
    <${Pulse} />
    <${IconButton} name=${dark ? "sun" : "moon"} label=${dark ? "Light theme" : "Dark theme"} onClick=${toggleTheme} />
  </header>`;
}

function Pulse() {
  const { source, status, offline, rates } = useSession();
  const rate = recentRate(rates);
  let [mood, word] = ["good", "Live"];
  if (!source.live) [mood, word] = ["still", "Report"];
  else if (offline) [mood, word] = ["bad", "Offline"];
  else if (Object.keys(status?.problems ?? {}).length) [mood, word] = ["bad", "Problem"];
  return html`<a class="pulse ${mood}" href=${link("status")} title="Status">
    <span class="dot"></span>${word}
    ${mood === "good" && html`<span class="note extra">${compact(Math.round(rate))}/s</span>`}
  </a>`;
}

export function Notices() {
  const { status, offline, pinned, address } = useSession();
  const hasSlider = ["map", "time"].includes(address.section);
  return html`
    ${offline && status && html`<p class="notice bad" role="alert">
      ${offline.status ? sentence(offline.message) : "flockwatch is not answering"}. This page will catch up by itself.
    </p>`}
    ${pinned !== null && !hasSlider && html`<p class="notice">
      You are looking at snapshot ${pinned}. <a href=${changed({ snapshot: null })}>Follow the latest</a>
    </p>`}`;
}
