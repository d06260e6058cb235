// The address bar. Fragments are passed without their "#".

import { load, save } from "./storage";

/** An edit that the address had not caught up with when the page was left. */
type LastEdit = { shown: string; latest: string };

export const currentFragment = () => location.hash.slice(1);

/** A name for a history entry. */
export const newEntry = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const currentEntry = (): string => history.state?.entry ?? newEntry();

export const pageUrl = () => location.href.replace(/#.*/s, "");

export function fragmentAtStart() {
  const edit = load<LastEdit>("sessionStorage", "last-edit");
  if (edit?.shown !== currentFragment()) return currentFragment();
  save("sessionStorage", "last-edit", null);
  return edit.latest;
}

/** Says whether it worked: Safari refuses pages that do this too often. */
export function showFragment(fragment: string, entry: string, isNew: boolean) {
  try {
    history[isNew ? "pushState" : "replaceState"]({ entry }, "", fragment ? `#${fragment}` : pageUrl());
    return true;
  } catch {
    return false;
  }
}

export function onNavigation(open: (fragment: string) => void) {
  window.addEventListener("hashchange", () => open(currentFragment()));
}

/** `latestFragment` gives nothing if the work is too large for a link. The browser then asks before leaving. */
export function onLeaving(latestFragment: () => string | undefined) {
  // By now the browser has chosen the address to reload, so changing it would be too late.
  const keep = () => {
    const [shown, latest] = [currentFragment(), latestFragment()];
    return (
      latest === shown || (latest !== undefined && save("sessionStorage", "last-edit", { shown, latest }))
    );
  };
  window.addEventListener("beforeunload", (event) => keep() || event.preventDefault());
  window.addEventListener("pagehide", keep);
}
