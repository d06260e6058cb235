// The user's own recent work, kept in this browser as links, newest first.

import { load, save } from "./storage";

type Draft = { fragment: string; name: string; time: number };

const MOST_DRAFTS = 12;

function drafts(): Draft[] {
  const stored = load<Draft[]>("localStorage", "drafts");
  return Array.isArray(stored) ? stored.filter((draft) => typeof draft?.fragment === "string") : [];
}

export function listDrafts() {
  const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  return drafts().map(({ fragment, name, time }) => ({ fragment, name, when: format.format(time) }));
}

/** Updates the draft that was `earlier`. If there is none, only work that is the user's `own` starts one. */
export function keepDraft(earlier: string, fragment: string, name: string, own: boolean) {
  const all = drafts();
  if (!own && !all.some((draft) => draft.fragment === earlier)) return;
  const others = all.filter((draft) => draft.fragment !== earlier && draft.fragment !== fragment);
  const kept = [{ fragment, name, time: Date.now() }, ...others].slice(0, MOST_DRAFTS);
  while (kept.length > 0 && !save("localStorage", "drafts", kept)) kept.pop();
}

export function forgetDrafts() {
  save("localStorage", "drafts", []);
}
