// The slider over retained snapshots.
import { adjust } from "../core/address.js";
import { moment } from "../core/format.js";
import { useRequest } from "../core/request.js";
import { useSession } from "../core/session.js";
import { html } from "../vendor/preact.js";
import { Slider } from "./controls.js";

export function SnapshotSlider() {
  const { source, status, pinned } = useSession();
  const { data } = useRequest(source, source.live ? "snapshots" : null, { limit: 1000 }, status.snapshot.id);
  const snapshots = data?.items.toReversed() ?? [];
  if (snapshots.length < 2) return null;
  const last = snapshots.length - 1;
  const place = pinned === null ? last : Math.max(0, snapshots.findIndex(({ id }) => id === pinned));
  return html`<div class="timeline">
    <${Slider} label="Snapshot" max=${last} value=${place}
      text=${`${snapshots[place].id} · ${moment(snapshots[place].created)}`}
      onChange=${(to) => adjust({ snapshot: to === last ? null : snapshots[to].id })} />
    <button type="button" aria-disabled=${pinned === null} onClick=${() => adjust({ snapshot: null })}>Latest</button>
  </div>`;
}
