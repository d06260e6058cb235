// Starts the page. Everything on it is drawn by the Rust in ../src.

import init from "trylevel:page";
import wasm from "trylevel:page-wasm";
import { warmUpEngine } from "./engine-port";

warmUpEngine();
try {
  await init({ module_or_path: new URL(wasm, import.meta.url) });
} catch (error) {
  const app = document.getElementById("app");
  if (app) app.textContent = `trylevel could not start (${error}). Try reloading the page.`;
}

// Browsers offer no service worker over plain HTTP or in a sandboxed frame. The page then needs the network.
try {
  if (WORK_OFFLINE) await navigator.serviceWorker.register("service-worker.js");
} catch {}
