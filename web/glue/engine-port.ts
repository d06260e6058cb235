// The page's end of the worker that holds the engine. Messages are bytes that only the Rust reads.

/** With the time that the engine itself took. */
type Answered = { response: Uint8Array; milliseconds: number };

let program: WebAssembly.Module;
let warm: Worker | undefined;

function spawn() {
  const worker = new Worker(new URL(ENGINE_WORKER, import.meta.url), { type: "module" });
  worker.postMessage(program);
  return worker;
}

/** Starts the first worker, so that the engine gets ready while the page does. */
export function warmUpEngine(engine: WebAssembly.Module) {
  program = engine;
  warm = spawn();
  warm.onerror = () => {
    warm = undefined;
  };
}

export class EnginePort {
  readonly #worker = warm ?? spawn();

  constructor(
    onResponse: (response: Uint8Array, milliseconds: number) => void,
    onCrash: (reason: string) => void,
  ) {
    warm = undefined;
    this.#worker.onmessage = ({ data }: MessageEvent<Answered | string>) =>
      typeof data === "string" ? onCrash(data) : onResponse(data.response, data.milliseconds);
    this.#worker.onerror = (event) => onCrash(event.message ?? "its script could not be loaded");
  }

  send(request: Uint8Array) {
    const copy = request.slice();
    this.#worker.postMessage(copy, [copy.buffer]);
  }

  close() {
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
  }
}
