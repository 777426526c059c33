// Imports a file that is chosen, or dropped anywhere on the page.
import { counted, sentence, whole } from "../core/format.js";
import { useSession } from "../core/session.js";
import { html, useEffect, useRef, useState } from "../vendor/preact.js";
import { Icon } from "./icons.js";

const CHOSEN = "flockwatch-files";
const TYPES = ["retweet", "reply", "quote", "mention", "follow"];

export function FilePicker() {
  function onChange({ target }) {
    dispatchEvent(new CustomEvent(CHOSEN, { detail: [...target.files] }));
    target.value = "";
  }
  return html`<label class="drop">
    <${Icon} name="upload" />
    <strong>Drop a file here, or <span class="as-link">choose one</span></strong>
    <span class="note">An edge list, a Twitter, Bluesky or Mastodon export, GEXF or GraphML; up to 256 MiB</span>
    <input type="file" multiple class="unseen" onChange=${onChange} />
  </label>`;
}

/** Calls `onFiles` for dropped and chosen files. Returns whether files are being dragged. */
function useFiles(onFiles) {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type, listener) => addEventListener(type, listener, { signal: listening.signal });
    on("dragover", (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      setDragging(true);
    });
    on("dragleave", (event) => event.relatedTarget || setDragging(false));
    on("drop", (event) => {
      setDragging(false);
      if (!event.dataTransfer.files.length) return;
      event.preventDefault();
      onFiles([...event.dataTransfer.files]);
    });
    on(CHOSEN, (event) => onFiles(event.detail));
    return () => listening.abort();
  }, []);
  return dragging;
}

/** Nothing is sent until the user confirms, since an import cannot be undone. */
export function DropAnywhere() {
  const [waiting, setWaiting] = useState([]);
  const dragging = useFiles((files) => setWaiting((before) => [...before, ...files]));
  const [done, setDone] = useState(0);
  return html`
    ${dragging && html`<div class="drop-veil"><strong>Drop to import</strong></div>`}
    ${waiting[done] && html`<${ImportDialog} key=${done} file=${waiting[done]} onClose=${() => setDone(done + 1)} />`}`;
}

function ImportDialog({ file, onClose }) {
  const { source } = useSession();
  const dialog = useRef();
  const [{ busy, error, receipt }, setOutcome] = useState({});
  useEffect(() => dialog.current.showModal(), []);
  function onSubmit(event) {
    event.preventDefault();
    if (receipt) return dialog.current.close();
    const given = [...new FormData(event.target)].filter(([, value]) => value);
    setOutcome({ busy: true });
    return source.upload(file, Object.fromEntries(given)).then(
      (answer) => setOutcome({ receipt: answer }),
      (refusal) => setOutcome({ error: refusal }),
    );
  }
  return html`<dialog ref=${dialog} aria-labelledby="importing" onClose=${onClose}>
    <form onSubmit=${(event) => (busy ? event.preventDefault() : onSubmit(event))}>
      <h2 id="importing">${receipt ? "Imported" : "Import"} <bdi>${file.name}</bdi></h2>
      ${receipt ? html`<${Receipt} ...${receipt} />` : html`<${ReadOptions} open=${Boolean(error)} />`}
      ${error && html`<p class="refusal" role="alert">${error.message}</p>`}
      <div class="actions">
        ${!receipt && !busy && html`<button type="button" onClick=${() => dialog.current.close()}>Cancel</button>`}
        <button key="go" class="primary" autofocus aria-disabled=${Boolean(busy)}>
          ${receipt ? "Done" : busy ? "Importing…" : "Import"}
        </button>
      </div>
    </form>
  </dialog>`;
}

function ReadOptions({ open }) {
  const select = (name, label, options) => html`<label>${label}<select name=${name}>
    <option value="">As the file says</option>
    ${options.map(([value, text]) => html`<option value=${value}>${text}</option>`)}
  </select></label>`;
  const field = (name, label) => html`<label>${label}<input type="text" name=${name} /></label>`;
  return html`
    <p class="note">Its events are added to this instance and never expire. Repeats count once.</p>
    <details open=${open || undefined}>
      <summary>How to read it</summary>
      <div class="fields">
        ${select("type", "Each row is a", TYPES.map((type) => [type, sentence(type)]))}
        ${select("reverse", "Direction", [["true", "Swap source and target"]])}
        ${field("source_column", "Source column")}${field("target_column", "Target column")}
        ${field("time_column", "Time column")}${field("weight_column", "Weight column")}
        ${select("day_first", "Dates", [["true", "Day first"], ["false", "Month first"]])}
        ${field("account", "Owner of a follow list")}
      </div>
    </details>`;
}

function Receipt({ format, read, rejected, examples, notes }) {
  const types = Object.entries(read).map(([type, count]) => `${whole(count)} ${type}`);
  return html`<div role="status">
    <p>${sentence(format)}: ${types.join(", ") || "no events"}; ${counted(rejected, "line")} rejected.</p>
    <ul class="note remarks">${[...notes, ...examples].map((line) => html`<li>${line}</li>`)}</ul>
    <p class="note">The next snapshot will show them.</p>
  </div>`;
}
