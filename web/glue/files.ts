// Text on its way into and out of the page: files and the clipboard.

/** The contents are missing if the file is unreadable or larger than the limit. */
type OnFile = (name: string, size: number, bytes?: Uint8Array, text?: string) => void;

let open: (file: File | undefined) => void = () => {};

/** Text files that come together are a class's links, and become one list. Of other files, the first counts. */
function asOne(list: FileList | null) {
  const files = [...(list ?? [])];
  const texts = files.filter(({ name }) => /\.txt$/i.test(name));
  // The name tells the teacher whose link it is, if it is damaged.
  const lines = texts.flatMap((file) => [`${file.name} `, file, "\n"]);
  return texts.length > 1 ? new File(lines, "The list of links") : files[0];
}

/** Takes files dropped anywhere on the page, and those picked with `chooseFile`. */
export function acceptFiles(maxBytes: number, onFile: OnFile) {
  open = async (file) => {
    if (!file) return;
    const bytes = file.size > maxBytes ? undefined : await file.arrayBuffer().catch(() => undefined);
    if (!bytes) return onFile(file.name, file.size);
    // Unlike `file.text()`, this honours a UTF-16 byte order mark, which PowerShell's ">" writes.
    const reader = new FileReader();
    reader.onloadend = () => onFile(file.name, file.size, new Uint8Array(bytes), reader.result?.toString());
    reader.readAsText(file);
  };

  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // The editor would insert the file at the cursor.
    event.stopPropagation();
    event.preventDefault();
    document.body.classList.toggle("dragging", event.type === "dragover");
    if (event.type === "drop") open(asOne(event.dataTransfer.files));
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) window.addEventListener(type, onDrag, true);
}

/**
 * Offers `take` any text that is pasted or dragged in, except to a form's field. It is told the
 * `data-pane` of the editor that would get the text, if any, and says whether it has taken it instead.
 */
export function acceptText(take: (text: string, pane: string | undefined) => boolean) {
  const offer = (event: Event, transfer: DataTransfer | null) => {
    const target = event.target instanceof Element ? event.target : document.body;
    if (target.closest("input:not([type]), textarea")) return;
    const pane = target.closest(".cm-editor")?.closest<HTMLElement>("[data-pane]")?.dataset.pane;
    if (!take(transfer?.getData("text/plain") ?? "", pane)) return;
    event.stopPropagation();
    event.preventDefault();
  };
  window.addEventListener("paste", (event) => offer(event, event.clipboardData), true);

  // Lines that are dragged about within the page are no new program.
  let isFromPage = false;
  for (const type of ["dragstart", "dragend"])
    window.addEventListener(
      type,
      () => {
        isFromPage = type === "dragstart";
      },
      true,
    );
  window.addEventListener("dragover", (event) => {
    if (!isFromPage && event.dataTransfer?.types.includes("text/plain")) event.preventDefault();
  });
  window.addEventListener("drop", (event) => isFromPage || offer(event, event.dataTransfer), true);
}

export function chooseFile() {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => open(asOne(input.files));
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
