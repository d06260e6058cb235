// What passes between the page and clang's worker.

/** Clang finds `input` under the name `file`, and the headers in `include/`. */
export type ClangJob = { args: string[]; file: string; input: Uint8Array };

export type ClangNews =
  | { kind: "downloading"; bytes: number }
  | { kind: "starting" | "ready" }
  | { kind: "unloadable"; reason: string }
  /** `crash` is empty if clang came to its own end, with or without errors. */
  | { kind: "done"; succeeded: boolean; stdout: string; stderr: string; crash: string };
