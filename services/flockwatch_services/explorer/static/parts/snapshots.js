// The slider over retained snapshots.
import { adjust } from "../core/address.js";
import { useOnChange } from "../core/change.js";
import { moment } from "../core/format.js";
import { useRequest } from "../core/request.js";
import { useSession } from "../core/session.js";
import { html, useEffect, useState } from "../vendor/preact.js";
import { Slider } from "./controls.js";

const REST = 120;

export function SnapshotSlider() {
  const { source, status, pinned } = useSession();
  const { data } = useRequest(source, source.live ? "snapshots" : null, { limit: 1000 }, status.snapshot.id);
  const [held, setHeld] = useState(null); // the id under the thumb, until it rests
  const snapshots = data?.items.toReversed() ?? [];
  const last = snapshots.length - 1;
  useEffect(() => {
    if (held === null) return undefined;
    const timer = setTimeout(() => {
      const snapshot = held === snapshots[last].id ? null : held;
      if (snapshot === pinned) setHeld(null);
      adjust({ snapshot });
    }, REST);
    return () => clearTimeout(timer);
  }, [held]);
  useOnChange(pinned, () => setHeld(null));
  if (last < 1) return null;
  const shown = held ?? pinned ?? snapshots[last].id;
  const place = Math.max(0, snapshots.findIndex(({ id }) => id === shown));
  return html`<div class="timeline">
    <${Slider} label="Snapshot" max=${last} value=${place}
      text=${`${snapshots[place].id} · ${moment(snapshots[place].created)}`}
      onChange=${(to) => setHeld(snapshots[to].id)} />
    <button type="button" aria-disabled=${pinned === null} onClick=${() => adjust({ snapshot: null })}>Latest</button>
  </div>`;
}
