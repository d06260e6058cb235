// How this reader likes the page to look. Each preference is an attribute of the root, for the styles.

import { load, save } from "./storage";

export const loadPreference = (name: string) => load<string>("localStorage", name) ?? "";

export function savePreference(name: string, value: string) {
  save("localStorage", name, value);
}

export function applyPreference(name: string, value: string) {
  document.documentElement.dataset[name] = value;
}
