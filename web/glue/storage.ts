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
