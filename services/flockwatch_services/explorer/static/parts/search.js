// Search as you type, for accounts and communities.
import { accountLink, link } from "../core/address.js";
import { sentence } from "../core/format.js";
import { useAnswer, useSession } from "../core/session.js";
import { html, useEffect, useRef, useState } from "../vendor/preact.js";
import { Icon } from "./icons.js";
import { AccountName, Dot } from "./names.js";

const PAUSE = 90;

function useMatches(text) {
  const { communities, colourOf, directory } = useSession();
  const [q, setQ] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setQ(text), PAUSE);
    return () => clearTimeout(timer);
  }, [text]);
  const answer = useAnswer(q && directory.data ? "search" : null, { q, limit: 7 });
  const accounts = (answer.data?.items ?? []).map((account) => ({
    href: accountLink(account),
    content: html`<${Dot} colour=${colourOf(account.community)} /><${AccountName} account=${account} />`,
  }));
  const groups = [...communities.values()]
    .filter(({ name }) => q && name.toLowerCase().includes(q.toLowerCase()))
    .slice(0, 3)
    .map(({ community, name, colour }) => ({
      href: link("communities", community),
      content: html`<${Dot} colour=${colour} /><span class="named">
        <bdi class="name">${name}</bdi><span class="alias">community</span>
      </span>`,
    }));
  return { matches: [...accounts, ...groups], busy: answer.busy || q !== text, error: answer.error };
}

export function Search() {
  const input = useRef();
  const [text, setText] = useState("");
  const [focused, setFocused] = useState(false);
  const [active, setActive] = useState(0);
  const [entered, setEntered] = useState(false);
  const { matches, busy, error } = useMatches(text.trim());
  const open = focused && text.trim() !== "";
  const listed = open && matches.length > 0;

  function type(value) {
    setText(value);
    setActive(0);
    setEntered(false);
  }
  function choose(match) {
    type("");
    location.assign(match.href);
  }
  function onKeyDown(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && listed) {
      event.preventDefault();
      setActive((active + step + matches.length) % matches.length);
    }
    if (event.key === "Enter") setEntered(true);
    if (event.key === "Escape") type("");
  }
  // Enter waits for the matches of all that was typed.
  useEffect(() => {
    if (entered && !busy && matches[active]) choose(matches[active]);
  });
  useEffect(() => {
    function onSlash(event) {
      if (event.key !== "/" || event.target.matches("input[type=text]")) return;
      event.preventDefault();
      input.current.focus();
    }
    addEventListener("keydown", onSlash);
    return () => removeEventListener("keydown", onSlash);
  }, []);

  return html`<div class="search" role="search">
    <${Icon} name="search" />
    <input ref=${input} type="text" role="combobox" placeholder="Find an account" autocomplete="off"
      aria-label="Find an account or community" aria-autocomplete="list" aria-expanded=${listed}
      aria-controls="matches" aria-activedescendant=${listed ? `match-${active}` : null} maxlength="200"
      value=${text} onInput=${(event) => type(event.target.value)} onKeyDown=${onKeyDown}
      onFocus=${() => setFocused(true)} onBlur=${() => setFocused(false)} />
    <kbd aria-hidden="true">/</kbd>
    <ul id="matches" class="popup" role="listbox" aria-label="Matches" hidden=${!listed}>
      ${matches.map((match, place) => html`<li id=${`match-${place}`} role="option"
        aria-selected=${place === active} onPointerMove=${() => setActive(place)}
        onMouseDown=${(event) => event.preventDefault()} onClick=${() => choose(match)}>${match.content}</li>`)}
    </ul>
    ${open && !listed && html`<p class="popup note" role="status">
      ${busy ? "Searching…" : sentence(error?.message ?? "nothing has that name")}
    </p>`}
  </div>`;
}
