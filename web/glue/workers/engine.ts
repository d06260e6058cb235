// Runs the engine. The first message is its compiled program. Each later one is a request, and gets one
// reply: the response and its time, or a string that says what went wrong.

import init, { reportPanics, respond } from "trylevel:engine";

// A panic reaches JavaScript as a bare trap, so its message comes separately.
let panic: string | undefined;

let ready: Promise<void> | undefined;

async function start(program: WebAssembly.Module) {
  await init({ module_or_path: program });
  reportPanics((message) => {
    panic = message;
  });
}

self.addEventListener("message", async ({ data }: MessageEvent<Uint8Array | WebAssembly.Module>) => {
  if (!(data instanceof Uint8Array)) {
    ready = start(data);
    return;
  }
  try {
    await ready;
    const start = performance.now();
    const response = respond(data);
    self.postMessage({ response, milliseconds: performance.now() - start }, { transfer: [response.buffer] });
  } catch (error) {
    self.postMessage(panic ?? String(error));
  }
});
