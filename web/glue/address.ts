// The address bar. Fragments are passed without their "#".

import { load, save } from "./storage";

/** An edit that the address had not caught up with when the page was left. */
type LastEdit = { shown: string; latest: string };

export const currentFragment = () => location.hash.slice(1);

/** A name for a history entry. */
export const newEntry = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const currentEntry = (): string => history.state?.entry ?? newEntry();

export const pageUrl = () => location.href.replace(/#.*/s, "");

function takeLastEdit() {
  const edit = load<LastEdit>("sessionStorage", "last-edit");
  if (edit?.shown !== currentFragment()) return currentFragment();
  save("sessionStorage", "last-edit", null);
  return edit.latest;
}

let atStart: string | undefined;

export function fragmentAtStart() {
  atStart ??= takeLastEdit();
  return atStart;
}

/** The address changes a moment before the page is told, and must not be overwritten in between. */
let known = currentFragment();

/** Says whether it worked: Safari refuses pages that do this too often. */
export function showFragment(fragment: string, entry: string, isNew: boolean) {
  if (currentFragment() !== known) return false;
  try {
    history[isNew ? "pushState" : "replaceState"]({ entry }, "", fragment ? `#${fragment}` : pageUrl());
    known = currentFragment();
    return true;
  } catch {
    return false;
  }
}

export function onNavigation(open: (fragment: string) => void) {
  const notice = () => {
    known = currentFragment();
    open(known);
  };
  window.addEventListener("hashchange", notice);
  // The user may have gone to another link while the page was loading.
  if (currentFragment() !== known) setTimeout(notice);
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
