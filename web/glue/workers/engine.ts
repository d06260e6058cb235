// Runs the engine. Each request gets one reply: the response and its time, or a string that says what went wrong.

import init, { reportPanics, respond } from "trylevel:engine";
import wasm from "trylevel:engine-wasm";

// A panic reaches JavaScript as a bare trap, so its message comes separately.
let panic: string | undefined;

const ready = init({ module_or_path: new URL(wasm, import.meta.url) }).then(() =>
  reportPanics((message) => {
    panic = message;
  }),
);

self.addEventListener("message", async ({ data }: MessageEvent<Uint8Array>) => {
  try {
    await ready;
    const start = performance.now();
    const response = respond(data);
    self.postMessage({ response, milliseconds: performance.now() - start }, { transfer: [response.buffer] });
  } catch (error) {
    self.postMessage(panic ?? String(error));
  }
});
