// A second instance of the engine, on the page's own thread.
//
// A browser paints after a keystroke before it looks at messages, so the worker's answer comes a frame late
// however quick it is. This instance answers in time for the same frame. It keeps nothing, and whenever it
// gives no answer the worker does. ../src/engine/short_cut.rs decides what it may be asked.

import init, { respondAlone } from "trylevel:engine";
import { programs } from "./loading";

const FRAME_MS = 16;
/** After an answer that took longer than a frame, it rests for so many times as long. */
const REST = 20;

let isWanted = false;
let readyAt = Number.POSITIVE_INFINITY;

async function load() {
  isWanted = true;
  await init({ module_or_path: (await programs).engine });
  readyAt = 0;
}

export function respondAtOnce(request: Uint8Array) {
  // Loaded on first use, so that only those who type pay for it.
  if (!isWanted) load().catch(() => {});
  const start = performance.now();
  if (start < readyAt) return undefined;
  try {
    const response = respondAlone(request);
    const time = performance.now() - start;
    if (time > FRAME_MS) readyAt = start + REST * time;
    return response;
  } catch {
    // A panic leaves it unsound for good. The worker will meet the same one, and report it.
    readyAt = Number.POSITIVE_INFINITY;
    return undefined;
  }
}
