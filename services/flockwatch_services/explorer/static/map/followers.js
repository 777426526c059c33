// The minimum-followers filter.
import { adjust } from "../core/address.js";
import { largest } from "../core/columns.js";
import { compact } from "../core/format.js";
import { Slider } from "../parts/controls.js";
import { html, useMemo } from "../vendor/preact.js";

const STEPS = [0, ...[1, 10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((ten) => [1, 2, 3, 5].map((step) => step * ten))];

export function FollowersFilter({ followers, least }) {
  const most = useMemo(() => largest(followers, 1), [followers]);
  const steps = STEPS.filter((step) => step <= Math.max(most, least));
  return html`<${Slider} label="Min. followers" text=${compact(least)} max=${steps.length - 1}
    value=${steps.findLastIndex((step) => step <= least)}
    onChange=${(place) => adjust({ followers: steps[place] || null })} />`;
}
