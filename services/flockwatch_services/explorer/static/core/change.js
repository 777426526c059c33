import { useEffect, useRef } from "../vendor/preact.js";

/** Calls `act` after `value` has changed, and not for its first value. */
export function useOnChange(value, act) {
  const last = useRef(value);
  useEffect(() => {
    if (last.current !== value) act();
    last.current = value;
  }, [value]);
}
