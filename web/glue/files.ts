// Text on its way into and out of the page: files and the clipboard.

/** `text` is missing if the file is unreadable or larger than the limit. */
type OnFile = (name: string, size: number, text: string | undefined, isSource: boolean) => void;

let open: (file: File | undefined, isSource: boolean) => void = () => {};

/** Takes files dropped anywhere on the page, and those picked with `chooseFile`. */
export function acceptFiles(maxBytes: number, onFile: OnFile) {
  open = (file, isSource) => {
    if (!file) return;
    if (file.size > maxBytes) return onFile(file.name, file.size, undefined, isSource);
    // Unlike `file.text()`, this honours a UTF-16 byte order mark, which PowerShell's ">" writes.
    const reader = new FileReader();
    reader.onloadend = () => onFile(file.name, file.size, reader.result?.toString(), isSource);
    reader.readAsText(file);
  };

  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // The editor would insert the file at the cursor.
    event.stopPropagation();
    event.preventDefault();
    document.body.classList.toggle("dragging", event.type === "dragover");
    const isSource = event.target instanceof Element && event.target.closest(".source-pane") !== null;
    if (event.type === "drop") open(event.dataTransfer.files[0], isSource);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) window.addEventListener(type, onDrag, true);
}

export function chooseFile(isSource: boolean) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => open(input.files?.[0], isSource);
  input.click();
}

export function download(name: string, text: string) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function copyText(text: string, done: (copied: boolean) => void) {
  try {
    await navigator.clipboard.writeText(text);
    done(true);
  } catch {
    // A classroom server on plain HTTP has no `navigator.clipboard`.
    const fill = (event: ClipboardEvent) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    done(document.execCommand("copy"));
    document.removeEventListener("copy", fill);
  }
}
