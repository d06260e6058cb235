// Web storage that may be full, or forbidden, as it is in many embedded frames.

type Area = "localStorage" | "sessionStorage";

export function load<T>(area: Area, key: string): T | undefined {
  try {
    return JSON.parse(window[area].getItem(`trylevel.${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Says whether it worked. */
export function save(area: Area, key: string, value: unknown): boolean {
  try {
    window[area].setItem(`trylevel.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function remove(area: Area, key: string) {
  try {
    window[area].removeItem(`trylevel.${key}`);
  } catch {}
}

export function keys(area: Area): string[] {
  try {
    return Object.keys(window[area]).flatMap((key) => key.match(/^trylevel\.(.*)/)?.[1] ?? []);
  } catch {
    return [];
  }
}

/** Text that lasts as long as the browser's tab does. */
export const loadForTab = (key: string) => load<string>("sessionStorage", key) ?? "";

export function saveForTab(key: string, text: string) {
  // An older text must not come back in place of one that did not fit.
  if (!save("sessionStorage", key, text)) remove("sessionStorage", key);
}
