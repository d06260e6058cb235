// The parts of CodeMirror that a reader can do without: keys, undo, search and underlined problems.

import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { search, searchKeymap } from "@codemirror/search";
import { keymap } from "@codemirror/view";

export { setDiagnostics } from "@codemirror/lint";

export const extension = [
  history(),
  search({ top: true }),
  // Tab is left alone, so that the keyboard can leave the editor.
  keymap.of([...standardKeymap, ...historyKeymap, ...searchKeymap]),
];
