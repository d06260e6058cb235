// What the Rust calls. Its side of these declarations is ../src/glue.rs.

export * from "./address";
export * from "./clang";
export * from "./drafts";
export * from "./editor";
export * from "./engine-port";
export * from "./files";
export * from "./focus";
export * from "./glossary";
export { fetchGallery, fetchTheRest } from "./loading";
export * from "./marks";
export * from "./preferences";
export * from "./save-svg";
export * from "./short-cut";
export * from "./size";
export { loadForTab, saveForTab } from "./storage";
