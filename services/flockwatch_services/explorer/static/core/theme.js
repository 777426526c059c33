// Light or dark: the system's choice, until the user makes one.
import { useEffect, useLayoutEffect, useState } from "../vendor/preact.js";

const SYSTEM = matchMedia("(prefers-color-scheme: dark)");
const KEY = "flockwatch-theme";

/** Mail previews and some private windows refuse storage. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export function useTheme() {
  const [chosen, setChosen] = useState(() => withStorage((storage) => storage.getItem(KEY)));
  const [systemDark, setSystemDark] = useState(() => SYSTEM.matches); // reading it swallows a change
  const dark = chosen ? chosen === "dark" : systemDark;
  useEffect(() => {
    SYSTEM.onchange = () => setSystemDark(SYSTEM.matches);
  }, []);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
  }, [dark]);
  function toggleTheme() {
    const theme = dark ? "light" : "dark";
    setChosen(theme);
    withStorage((storage) => storage.setItem(KEY, theme));
  }
  return { dark, toggleTheme };
}
