/** Wires the commands to the server. All text analysis is the server's. */

import * as vscode from "vscode";
import { checkAgainstSource, showOmittedPoints } from "./checks";
import { activeProse, reporting, toProtocol } from "./editors";
import { Highlights } from "./highlights";
import { LANGUAGES } from "./protocol";
import { Server } from "./server";
import { showStatus } from "./statusBar";
import { SummaryPanel } from "./summaryPanel";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("Gistline", { log: true });
  const server = (running = new Server(context, log));
  const highlights = new Highlights(server, context);
  const panel = new SummaryPanel(server, context.extensionUri);
  showStatus(server, context);

  const commands: Record<string, (clicked?: vscode.Uri, selected?: vscode.Uri[]) => unknown> = {
    summarizeSelection() {
      const { document, selection } = activeProse();
      return panel.show({ uri: document.uri.toString(), range: toProtocol(selection) });
    },
    summarizeDocument: () => panel.show({ uri: activeProse().document.uri.toString() }),
    async summarizeWithQuestion() {
      const { document, selection } = activeProse();
      const query = await vscode.window.showInputBox({ title: "What should the summary address?" });
      const range = selection.isEmpty ? undefined : toProtocol(selection);
      return query && panel.show({ uri: document.uri.toString(), range, query });
    },
    summarizeAndRewrite() {
      const { document, selection } = activeProse();
      const range = selection.isEmpty ? undefined : toProtocol(selection);
      return panel.show({ uri: document.uri.toString(), range, rewrite: true });
    },
    async summarizeFiles(clicked, selected) {
      const files = selected?.length ? selected : clicked ? [clicked] : await vscode.window.showOpenDialog({ canSelectMany: true });
      return files && panel.show({ uris: files.map(String) });
    },
    toggleKeySentences: () => highlights.toggle(),
    toggleSkimMode: () => highlights.toggleSkimMode(),
    nextKeySentence: () => highlights.move(1),
    previousKeySentence: () => highlights.move(-1),
    checkAgainstSource: () => checkAgainstSource(server),
    showOmittedPoints: () => showOmittedPoints(server),
    restartServer: () => server.restart(),
    showLog: () => log.show(),
  };
  for (const [name, command] of Object.entries(commands)) {
    context.subscriptions.push(vscode.commands.registerCommand(`gistline.${name}`, reporting(command)));
  }
  context.subscriptions.push(log);
  void vscode.commands.executeCommand("setContext", "gistline.languages", LANGUAGES);
  void server.restart();
}

export function deactivate(): Promise<void> | undefined {
  return running?.dispose();
}
