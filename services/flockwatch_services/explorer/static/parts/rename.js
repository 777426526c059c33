// Gives a community a name of the user's own.
import { sentence } from "../core/format.js";
import { useSession } from "../core/session.js";
import { html, useRef, useState } from "../vendor/preact.js";
import { Icon } from "./icons.js";

export function Rename({ community, name, renamed }) {
  const { source, refresh, pinned } = useSession();
  const [dialog, input] = [useRef(), useRef()];
  const [error, setError] = useState(null);
  function open() {
    setError(null);
    input.current.value = name;
    dialog.current.showModal();
    input.current.select();
  }
  function save(chosen) {
    source.patch(`communities/${community}`, { snapshot: pinned }, { name: chosen }).then(() => {
      dialog.current?.close();
      refresh();
    }, setError);
  }
  function onSubmit(event) {
    event.preventDefault();
    save(input.current.value);
  }
  return html`
    <button type="button" onClick=${open}><${Icon} name="edit" />Rename</button>
    <dialog ref=${dialog} aria-labelledby="renaming">
      <form onSubmit=${onSubmit}>
        <h2 id="renaming">Rename this community</h2>
        <p class="note">The name follows its members from snapshot to snapshot.</p>
        <input ref=${input} type="text" aria-label="Name" required dir="auto" />
        ${error && html`<p class="refusal" role="alert">${sentence(error.message)}</p>`}
        <div class="actions">
          ${renamed && html`<button type="button" onClick=${() => save(null)}>Use the automatic name</button>`}
          <button type="button" onClick=${() => dialog.current.close()}>Cancel</button>
          <button class="primary">Save</button>
        </div>
      </form>
    </dialog>`;
}
