// The page's end of clang's worker, which is started by the first job.
//
// Clang cannot be interrupted, so one job runs and at most one waits: the newest. Only a job that has
// become slow is worth the cost of ending the worker and starting another.

import type { ClangJob, ClangNews } from "./clang-messages";

const SLOW_MS = 5_000;
const LIMIT_MS = 60_000;

type Report = (news: ClangNews | { kind: "slow" | "runaway" }) => void;
type Entry = { job: ClangJob; report?: Report; isSlow?: boolean; timers?: number[] };

/** scripts/clang.ts puts this in the document, unless the site is built without clang. */
const about = document.querySelector<HTMLMetaElement>("meta[name=clang]");

let worker: Worker | undefined;
/** The worker's last news, until it is ready. */
let loading: ClangNews | undefined;
let running: Entry | undefined;
let waiting: Entry | undefined;

/** The size of the download. Nothing, if this site has no clang. */
export const clangBytes = () => (about ? Number(about.dataset.bytes) : undefined);

/** An earlier visit has kept clang. Its worker's script is the last thing that goes into the cache. */
let isKept = false;
try {
  const note = (script?: Response) => {
    isKept = script !== undefined;
  };
  if (about) caches.match(new URL(about.content, import.meta.url)).then(note, () => {});
} catch {
  // There are no caches over plain HTTP.
}

/** Whether a job would start no download. */
export const clangIsStarted = () => isKept || worker !== undefined;

export class ClangRun {
  readonly #entry: Entry;

  constructor(args: string[], file: string, input: Uint8Array, report: Report) {
    waiting = this.#entry = { job: { args, file, input: input.slice() }, report };
    worker ??= spawn();
    if (loading) report(loading);
    startNext();
  }

  /** Nothing more is reported. */
  withdraw() {
    this.#entry.report = undefined;
    if (waiting === this.#entry) waiting = undefined;
    if (running === this.#entry && running.isSlow) stopClang();
  }
}

/** Ends the download, or the job that is running. */
export function stopClang() {
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
  finishRunning();
  worker = loading = waiting = undefined;
}

function spawn() {
  const spawned = new Worker(new URL(about?.content ?? "", import.meta.url), { type: "module" });
  spawned.onmessage = ({ data }: MessageEvent<ClangNews>) => hear(data);
  spawned.onerror = ({ message }) =>
    hear({ kind: "unloadable", reason: message ?? "its script did not load" });
  loading = { kind: "starting" };
  return spawned;
}

function hear(news: ClangNews) {
  const report = (running ?? waiting)?.report;
  if (news.kind === "unloadable") stopClang();
  else if (news.kind === "done") finishRunning();
  else loading = news.kind === "ready" ? undefined : news;
  report?.(news);
  startNext();
}

function startNext() {
  if (loading || running || !waiting) return;
  const entry = waiting;
  [running, waiting] = [entry, undefined];
  const becomeSlow = () => {
    entry.isSlow = true;
    if (entry.report) entry.report({ kind: "slow" });
    else restart();
  };
  const giveUp = () => {
    stopClang();
    entry.report?.({ kind: "runaway" });
  };
  entry.timers = [window.setTimeout(becomeSlow, SLOW_MS), window.setTimeout(giveUp, LIMIT_MS)];
  worker?.postMessage(entry.job);
}

function restart() {
  const next = waiting;
  stopClang();
  if (next) [waiting, worker] = [next, spawn()];
}

function finishRunning() {
  running?.timers?.forEach(clearTimeout);
  running = undefined;
}
