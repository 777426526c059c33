// Shows how a file would be read, lets the user correct that, and only then imports it.
import { useRequest } from "../core/request.js";
import { useSession } from "../core/session.js";
import { html, useEffect, useRef, useState } from "../vendor/preact.js";
import { inOwnWords, ReadingControls } from "./controls.js";
import { Columns, Counts, FirstEvents, Remarks } from "./preview.js";

export function ImportDialog({ file, onClose }) {
  const { source } = useSession();
  const dialog = useRef();
  const [options, setOptions] = useState({});
  const [{ storing, failure, receipt }, setOutcome] = useState({});
  const preview = useRequest({ get: (path, given, signal) => source.upload(path, file, given, signal) }, "files/preview", options);
  const ready = !preview.busy && !storing && Boolean(preview.data?.receipt);
  const close = () => dialog.current.close();
  useEffect(() => dialog.current.showModal(), []);
  function store() {
    if (!ready) return;
    setOutcome({ storing: true });
    source.upload("files", file, options).then(
      (answer) => setOutcome({ receipt: answer }),
      (error) => setOutcome({ failure: error.message }),
    );
  }
  function correct(changed) {
    setOutcome({});
    setOptions(changed);
  }
  const refusal = failure ?? preview.error?.message ?? preview.data?.refusal;
  // An import cannot be called back, so the dialog waits for its receipt, however it is closed.
  return html`<dialog ref=${dialog} class="wide" aria-labelledby="importing"
    onCancel=${(event) => storing && event.preventDefault()} onClose=${storing ? () => dialog.current.showModal() : onClose}>
    <h2 id="importing">${receipt ? "Imported" : "Import"} <bdi>${file.name}</bdi></h2>
    <div class="dialog-body">
      ${receipt ? html`<div role="status">
        <${Counts} receipt=${receipt} /><${Remarks} receipt=${receipt} options=${options} />
      </div>` : html`
        ${refusal && html`<p class="refusal" role="alert">${inOwnWords(refusal, options)}</p>`}
        <${Understood} ...${preview} />
        <fieldset disabled=${Boolean(storing)}>
          <legend>How to read it</legend>
          <${ReadingControls} options=${options} columns=${preview.data?.columns ?? []} onChange=${correct}
            doubts=${refusal ? [refusal] : preview.data?.receipt.notes ?? []} />
        </fieldset>`}
    </div>
    <div class="actions">
      <p class="note">${stateOf({ storing, failure, receipt })}</p>
      ${!receipt && !storing && html`<button type="button" onClick=${close}>Cancel</button>`}
      <button key="go" type="button" class="primary" autofocus aria-disabled=${!ready && !receipt} onClick=${receipt ? close : store}>
        ${receipt ? "Done" : storing ? "Importing…" : "Import"}
      </button>
    </div>
  </dialog>`;
}

function stateOf({ storing, failure, receipt }) {
  if (receipt) return "The next snapshot will show them.";
  if (storing) return "An import cannot be stopped. Its receipt will appear here.";
  return failure ? "Importing it again is safe." : "Nothing is stored yet. Imported events never expire, and repeats count once.";
}

function Understood({ data, options, busy }) {
  return html`<div class="answer understood" role="status" aria-busy=${busy}>
    ${!data && busy && html`<p class="note">Reading the file…</p>`}
    ${data?.receipt && html`
      <${Counts} receipt=${data.receipt} />
      <${Remarks} receipt=${data.receipt} options=${options} columns=${data.columns} />
      <${FirstEvents} events=${data.events} />
      <${Columns} columns=${data.columns} />`}
  </div>`;
}
