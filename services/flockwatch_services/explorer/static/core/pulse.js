// Follows /v1/status, and works out the rate of events.
import { useEffect, useState } from "../vendor/preact.js";
import { sum } from "./columns.js";

const PERIOD = 1500;
const KEPT_RATES = 80;

export function usePulse(source) {
  const [pulse, setPulse] = useState({ status: null, offline: null, rates: [], returns: 0 });
  useEffect(() => {
    let timer;
    async function beat() {
      try {
        const status = await source.get("status");
        setPulse((before) => following(before, status, Date.now()));
      } catch (error) {
        setPulse((before) => ({ ...before, offline: error }));
      }
      if (source.live) timer = setTimeout(beat, PERIOD);
    }
    beat();
    return () => clearTimeout(timer);
  }, [source]);
  return pulse;
}

function following(before, status, time) {
  const rates = before.rates.slice(1 - KEPT_RATES);
  if (before.status) {
    const arrived = Math.max(0, status.received - before.status.received);
    rates.push({ time, value: (1000 * arrived) / (time - before.time) });
  }
  return { status, offline: null, rates, time, returns: before.returns + Boolean(before.offline) };
}

/** Events a second over the last few beats. */
export function recentRate(rates) {
  const recent = rates.slice(-4);
  return sum(recent.map(({ value }) => value / recent.length));
}
