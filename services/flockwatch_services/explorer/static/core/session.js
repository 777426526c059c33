// What every view shares: the address, the status, the snapshot and its communities.
import { createContext, html, useContext, useMemo, useState } from "../vendor/preact.js";
import { numberOf } from "./address.js";
import { usePulse } from "./pulse.js";
import { useRequest } from "./request.js";
import { useTheme } from "./theme.js";

const Session = createContext();

export const useSession = () => useContext(Session);

export function SessionProvider({ source, address, children }) {
  const pulse = usePulse(source);
  const [edits, setEdits] = useState(0);
  const pinned = source.live ? numberOf(address.options.snapshot) : null;
  const latest = pulse.status?.snapshot;
  const options = { limit: 0, links: 0, snapshot: pinned };
  const directory = useRequest(source, latest ? "graph" : null, options, [latest?.created, latest?.accounts, edits, pulse.returns]);
  const known = useMemo(() => directoryOf(directory.data), [directory.data]);
  const session = {
    ...pulse, ...useTheme(), ...known, source, address, pinned, directory,
    refresh: () => setEdits((count) => count + 1),
  };
  return html`<${Session.Provider} value=${session}>${children}<//>`;
}

function directoryOf(map) {
  const communities = new Map(map?.communities.map((each) => [each.community, each]));
  return {
    communities,
    colourOf: (community) => communities.get(community)?.colour ?? map.no_colour,
    /** For any other numbered groups; number 0 gets `first`. */
    colourAt(place, first = map.palette[0]) {
      const { palette } = map;
      return place == null ? map.no_colour : palette[(place + palette.indexOf(first)) % palette.length];
    },
  };
}

/**
 * An answer about the snapshot that is being looked at. It follows the list of communities to a new
 * snapshot, so that no view asks about a community that has ended.
 */
export function useAnswer(path, options = {}, subject = path) {
  const { source, directory } = useSession();
  return useRequest(source, path, { ...options, snapshot: directory.options?.snapshot }, directory.question, subject);
}
