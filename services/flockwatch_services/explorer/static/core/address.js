// Addresses of views: #/section/id?options.
import { useEffect, useState } from "../vendor/preact.js";

function current() {
  const [, path, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/s);
  const [section, id] = path.split("/");
  return {
    section: section || "map",
    id: id ? new URLSearchParams(`id=${id}`).get("id") : null,
    options: Object.fromEntries(new URLSearchParams(query)),
  };
}

export function useAddress() {
  const [address, setAddress] = useState(current);
  useEffect(() => {
    const follow = () => setAddress(current());
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return address;
}

/** "?a=1&b=2", or "". Lists repeat their name, and nothing is written for null. */
export function queryOf(options) {
  const pairs = Object.entries(options).flatMap(([name, value]) =>
    [value].flat().filter((each) => each != null).map((each) => [name, each]));
  return pairs.length ? `?${new URLSearchParams(pairs)}` : "";
}

/** The address of a view, in the snapshot that is being looked at. */
export function link(section, id = null, options = {}) {
  const path = id === null ? section : `${section}/${encodeURIComponent(id)}`;
  return `#/${path}${queryOf({ snapshot: current().options.snapshot, ...options })}`;
}

/** The address of this view with some options changed. */
export function changed(changes) {
  const { section, id, options } = current();
  return link(section, id, { ...options, ...changes });
}

/** Change options without adding to the browser's history. */
export function adjust(changes) {
  location.replace(changed(changes));
}

export function accountLink({ account, network }, section = "accounts") {
  return link(section, account, { network: network || null });
}

/** An option as a number of 0 or more. */
export function numberOf(option, otherwise = null) {
  return option && Number(option) >= 0 ? Number(option) : otherwise;
}
