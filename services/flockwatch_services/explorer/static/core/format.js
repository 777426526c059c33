// Numbers, times and names as text.
const formatter = (options) => new Intl.NumberFormat("en", options).format;

export const whole = formatter({ maximumFractionDigits: 0 });
export const compact = formatter({ notation: "compact", maximumFractionDigits: 1 });
export const precise = formatter({ maximumSignificantDigits: 3 });
const twoDigits = formatter({ style: "percent", maximumSignificantDigits: 2 });

export const percent = (share) => (share == null ? "–" : twoDigits(share));
export const fraction = (share) => (share == null ? "–" : share.toFixed(2));
export const signed = formatter({ signDisplay: "exceptZero" });

export function counted(count, one, many = `${one}s`) {
  return `${whole(count)} ${count === 1 ? one : many}`;
}

export function duration(seconds) {
  const units = [[86400, "d"], [3600, "h"], [60, "min"]];
  const [size, unit] = units.find(([length]) => seconds >= 2 * length) ?? [1, "s"];
  return `${whole(Math.max(0, seconds) / size)} ${unit}`;
}

export function moment(time) {
  return new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "medium" });
}

/** The time of day, or the date when `span` milliseconds are more than a day. */
export function tick(time, span) {
  const date = new Date(time);
  if (span > 864e5) return date.toLocaleDateString("en-GB", { day: "numeric", month: "short" });
  return date.toLocaleTimeString("en-GB", { timeStyle: span > 18e5 ? "short" : "medium" });
}

export const nameOf = (account) => account.name || account.handle || account.account;

/** The handle or id, where it adds something to `nameOf`. */
export function aliasOf(account) {
  const alias = account.handle || account.account;
  return [alias !== nameOf(account) && alias, account.network].filter(Boolean).join(" · ");
}

export function shortened(text, most) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, Math.max(1, most - 1)).join("").trimEnd()}…` : text;
}

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
