// The user's own recent work, kept in this browser as links.
//
// Each draft is an item of its own, so two tabs never write over each other's. The first release kept a
// list in one item, which is still read.

import { keys, load, remove, save } from "./storage";

type Draft = { fragment: string; name: string; time: number };

const LIST = "drafts";

const itemOf = (key: string) => `draft.${key}`;
const items = () => keys("localStorage").filter((item) => item === LIST || item.startsWith(itemOf("")));

function draftsIn(item: string) {
  const stored = [load<Draft | Draft[]>("localStorage", item)].flat();
  return stored.filter((draft): draft is Draft => typeof draft?.fragment === "string");
}

/** Newest first. */
export function listDrafts() {
  const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  const all = items().flatMap(draftsIn);
  all.sort((a, b) => b.time - a.time);
  return all
    .filter((draft) => all.find(({ fragment }) => fragment === draft.fragment) === draft)
    .map(({ fragment, name, time }) => ({ fragment, name, when: format.format(time) }));
}

export const hasDrafts = () => items().length > 0;

export const hasDraft = (key: string, fragment: string) =>
  items().includes(itemOf(key)) || (fragment !== "" && draftsIn(LIST).some((it) => it.fragment === fragment));

/** Says whether there was room. If not, nothing has changed. */
export function keepDraft(key: string, fragment: string, name: string, inPlaceOf: string | undefined) {
  const earlier = inPlaceOf ? take([itemOf(inPlaceOf)]) : [];
  const isKept = save("localStorage", itemOf(key), { fragment, name, time: Date.now() });
  if (!isKept) putBack(earlier);
  return isKept;
}

type Taken = { item: string; value: unknown; count: number }[];

function take(items: string[]): Taken {
  const taken = items.map((item) => ({
    item,
    value: load("localStorage", item),
    count: draftsIn(item).length,
  }));
  for (const item of items) remove("localStorage", item);
  return taken.filter(({ count }) => count > 0);
}

/** Gives those that there is no room for. */
const putBack = (taken: Taken) => taken.filter(({ item, value }) => !save("localStorage", item, value));

/** Held only until the page is closed, since the point of forgetting is to leave nothing behind. */
let forgotten: Taken = [];

export function forgetDrafts() {
  forgotten.push(...take(items()));
}

export const countForgotten = () => forgotten.reduce((sum, { count }) => sum + count, 0);

export function recallDrafts() {
  forgotten = putBack(forgotten);
}
