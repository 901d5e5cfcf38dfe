/** Small things that commands do with text editors. */

import * as vscode from "vscode";
import type { Range } from "vscode-languageclient/node";
import { LANGUAGES } from "./protocol";

export function isProse(document: vscode.TextDocument): boolean {
  return LANGUAGES.includes(document.languageId) && ["file", "untitled"].includes(document.uri.scheme);
}

export function activeProse(): vscode.TextEditor {
  const editor = vscode.window.activeTextEditor;
  if (!editor || !isProse(editor.document)) {
    throw new Error("Gistline: open a prose file first");
  }
  return editor;
}

export function toProtocol({ start, end }: vscode.Range): Range {
  return { start: { line: start.line, character: start.character }, end: { line: end.line, character: end.character } };
}

export function fromProtocol({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

/** Selects a range, in the editor that already shows its document if there is one. */
export async function reveal(uri: vscode.Uri, selection: vscode.Range): Promise<void> {
  const showing = vscode.window.visibleTextEditors.find((each) => each.document.uri.toString() === uri.toString());
  await vscode.window.showTextDocument(uri, { viewColumn: showing?.viewColumn ?? vscode.ViewColumn.One, selection });
}

/** Shows a failure as one message. VS Code would show a stack of its own, and a cancellation as a failure. */
export function reporting<Arguments extends unknown[]>(work: (...given: Arguments) => unknown) {
  return async (...given: Arguments): Promise<void> => {
    try {
      await work(...given);
    } catch (error) {
      if (!(error instanceof vscode.CancellationError)) {
        void vscode.window.showErrorMessage((error as Error).message.replaceAll("](", "] ("));
      }
    }
  };
}
