// Typing over a selection. CodeMirror leaves that to the browser, and reads the result back. But a browser
// that joins two lines copies what is on them, and the copy of a mark's number would be read as text.

import { EditorView } from "@codemirror/view";

function replaceSelection(view: EditorView, text: string) {
  view.dispatch(view.state.replaceSelection(text), { userEvent: "input.type", scrollIntoView: true });
}

function textOf({ inputType, data }: InputEvent) {
  if (inputType === "insertText") return data;
  if (inputType === "insertParagraph" || inputType === "insertLineBreak") return "\n";
  return inputType.startsWith("deleteContent") ? "" : null;
}

export const replaceWithoutTheBrowser = EditorView.domEventHandlers({
  beforeinput(event, view) {
    const text = textOf(event);
    const isWithinLine = view.state.selection.main.empty && !text?.includes("\n");
    if (text === null || isWithinLine || !event.cancelable || view.composing) return false;
    replaceSelection(view, text);
    return true;
  },
  // An input method cannot be stopped, so it is given nothing to replace.
  compositionstart(_event, view) {
    if (!view.state.selection.main.empty) replaceSelection(view, "");
  },
});
