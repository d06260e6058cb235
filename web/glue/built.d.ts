// What scripts/bundle.ts supplies: wasm-bindgen's output, and a few constants.

declare module "trylevel:page" {
  export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
}

declare module "trylevel:engine" {
  export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export function respond(request: Uint8Array): Uint8Array;
  export function respondAlone(request: Uint8Array): Uint8Array | undefined;
  export function reportPanics(report: (message: string) => void): void;
}

declare module "trylevel:clang/*" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare const ENGINE_WORKER: string;
declare const PROGRAMS: { name: string; engineBytes: number };
declare const GALLERY: string;
declare const WORK_OFFLINE: boolean;
declare const SITE_FILES: string[];
declare const CLANG_CORE: { name: string; bytes: number };
declare const HEADERS: import("@yowasp/clang").Tree;
