// Runs clang. It starts loading at once and reports how that goes, then answers each job in turn.

import core2 from "trylevel:clang/llvm.core2.wasm";
import core3 from "trylevel:clang/llvm.core3.wasm";
import core4 from "trylevel:clang/llvm.core4.wasm";
import type { ClangJob, ClangNews } from "../clang-messages";
import { fetchAndKeep } from "./clang-download";
import { catchOutput, takeOutput } from "./clang-output";

const tell = (news: ClangNews) => self.postMessage(news);

async function load() {
  const packed = await fetchAndKeep(CLANG_CORE, (bytes) => tell({ kind: "downloading", bytes }));
  tell({ kind: "starting" });
  const files: Record<string, BodyInit> = {
    "llvm.core.wasm": packed.stream().pipeThrough(new DecompressionStream("gzip")),
    "llvm.core2.wasm": core2,
    "llvm.core3.wasm": core3,
    "llvm.core4.wasm": core4,
    // An empty archive, in place of 30 MB of headers and libraries for another target.
    "llvm-resources.tar": new Uint8Array(1024),
  };
  // The package fetches its files by these names, with the `fetch` that it finds when it is imported.
  self.fetch = async (url) =>
    new Response(files[String(url).replace(/.*\//, "")], { headers: { "content-type": "application/wasm" } });
  catchOutput();
  const llvm = await import("@yowasp/clang");
  await llvm.runLLVM(undefined, {}, { fetchProgress() {} });
  return llvm;
}

async function run({ runLLVM, Exit }: Awaited<ReturnType<typeof load>>, { args, file, input }: ClangJob) {
  const messages: BlobPart[] = [];
  const options = {
    stderr: (bytes: Uint8Array | null) => bytes && messages.push(bytes.slice()),
    decodeASCII: false,
  };
  let [succeeded, crash] = [true, ""];
  try {
    await runLLVM(["clang", ...args], { include: HEADERS, [file]: input }, options);
  } catch (error) {
    succeeded = false;
    if (!(error instanceof Exit)) crash = String(error);
  }
  const [stdout, stderr] = [takeOutput(), await new Blob(messages).text()];
  tell({ kind: "done", succeeded, stdout, stderr, crash });
}

load().then(
  (llvm) => {
    self.onmessage = ({ data }: MessageEvent<ClangJob>) => run(llvm, data);
    tell({ kind: "ready" });
  },
  (error) => tell({ kind: "unloadable", reason: error instanceof Error ? error.message : String(error) }),
);
