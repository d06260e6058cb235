// Starts the page. Everything on it is drawn by the Rust in ../src.

import init from "trylevel:page";
import { warmUpEngine } from "./engine-port";
import { programs } from "./loading";

try {
  const { page, engine } = await programs;
  warmUpEngine(engine);
  await init({ module_or_path: page });
} catch (error) {
  const app = document.getElementById("app");
  if (app) app.textContent = `trylevel could not start (${error}). Try reloading the page.`;
}
