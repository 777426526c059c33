// Imports a file that is chosen, or dropped anywhere on the page.
import { Icon } from "../parts/icons.js";
import { html, useEffect, useState } from "../vendor/preact.js";
import { ImportDialog } from "./dialog.js";

const CHOSEN = "flockwatch-files";

export function FilePicker() {
  function onChange({ target }) {
    dispatchEvent(new CustomEvent(CHOSEN, { detail: [...target.files] }));
    target.value = "";
  }
  return html`<label class="drop">
    <${Icon} name="upload" />
    <strong>Drop a file here, or <span class="as-link">choose one</span></strong>
    <span class="note">An edge list, a Twitter, Bluesky or Mastodon export, GEXF, GraphML, or your own attributes; up to 256 MiB</span>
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

/** Several files take turns in the dialog. */
export function DropAnywhere() {
  const [waiting, setWaiting] = useState([]);
  const dragging = useFiles((files) => setWaiting((before) => [...before, ...files]));
  const [done, setDone] = useState(0);
  return html`
    ${dragging && html`<div class="drop-veil"><strong>Drop to import</strong></div>`}
    ${waiting[done] && html`<${ImportDialog} key=${done} file=${waiting[done]} onClose=${() => setDone(done + 1)} />`}`;
}
