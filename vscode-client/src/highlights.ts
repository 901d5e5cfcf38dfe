/** Draws key sentences, dims the rest in skim mode, and moves between them. */

import * as vscode from "vscode";
import { ExecuteCommandRequest } from "vscode-languageclient/node";
import { activeProse, fromProtocol, isProse } from "./editors";
import { highlightsChanged, keySentences } from "./protocol";
import type { Server } from "./server";

const REMEMBERED = "keySentences";
const TOGGLE = "gistline.toggleHighlights";

export class Highlights {
  private skims = false;
  /** The documents being fetched for, and whether each has changed again meanwhile. */
  private readonly fetching = new Map<vscode.TextDocument, boolean>();
  private readonly dimmed = vscode.window.createTextEditorDecorationType({ opacity: "0.4" });
  private readonly key = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor("gistline.keySentenceBackground"),
    borderColor: new vscode.ThemeColor("gistline.keySentenceBorder"),
    borderStyle: "solid",
    borderWidth: "1px",
    overviewRulerColor: new vscode.ThemeColor("gistline.keySentenceRuler"),
    overviewRulerLane: vscode.OverviewRulerLane.Center,
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });

  constructor(
    private readonly server: Server,
    context: vscode.ExtensionContext,
  ) {
    context.subscriptions.push(
      this.key,
      this.dimmed,
      vscode.window.onDidChangeVisibleTextEditors(() => this.drawAll()),
      vscode.workspace.onDidOpenTextDocument((document) => void this.draw(document)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => void this.draw(document)),
      server.onCreated((client) =>
        client.onNotification(highlightsChanged, ({ enabled }) => {
          if (enabled !== null) {
            void context.globalState.update(REMEMBERED, enabled);
          }
          this.drawAll();
        }),
      ),
      server.onStateChanged((client) => {
        const enabled = context.globalState.get<boolean>(REMEMBERED);
        if (client && enabled !== undefined) {
          void client.sendRequest(ExecuteCommandRequest.type, { command: TOGGLE, arguments: [{ enabled }] });
        }
        this.drawAll();
      }),
    );
  }

  async toggle(): Promise<void> {
    this.skims = false;
    await this.server.execute("Highlighting", TOGGLE, { uri: activeProse().document.uri.toString() });
  }

  toggleSkimMode(): void {
    this.skims = !this.skims;
    this.drawAll();
  }

  /** Moves the cursor to the next or previous key sentence, going round at the ends. */
  async move(direction: 1 | -1): Promise<void> {
    const editor = activeProse();
    await this.server.require();
    const ranges = (await this.fetch(editor.document, true)) ?? [];
    const ordered = direction > 0 ? ranges : ranges.reverse();
    const target = ordered.find(({ start }) => start.compareTo(editor.selection.active) * direction > 0) ?? ordered[0];
    if (target) {
      editor.selection = new vscode.Selection(target.start, target.start);
      editor.revealRange(target, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }
  }

  private drawAll(): void {
    new Set(vscode.window.visibleTextEditors.map((editor) => editor.document)).forEach((each) => void this.draw(each));
  }

  /** One request at a time for a document, so that fast typing cannot queue them up. */
  private async draw(document: vscode.TextDocument): Promise<void> {
    const editors = () => vscode.window.visibleTextEditors.filter((editor) => editor.document === document);
    const isFetching = this.fetching.has(document);
    this.fetching.set(document, true);
    if (isFetching) {
      return;
    }
    while (this.fetching.get(document) && editors().length) {
      this.fetching.set(document, false);
      await new Promise((resolve) => setTimeout(resolve, 10)); // lets the client send the change first
      const ranges = await this.fetch(document, this.skims).catch(() => []);
      for (const editor of ranges ? editors() : []) {
        editor.setDecorations(this.key, ranges ?? []);
        editor.setDecorations(this.dimmed, this.skims && ranges?.length ? between(ranges, document) : []);
      }
    }
    this.fetching.delete(document);
  }

  /** Nothing if the answer is out of date. */
  private async fetch(document: vscode.TextDocument, always: boolean): Promise<vscode.Range[] | undefined> {
    const client = isProse(document) ? this.server.running : undefined;
    const answer = await client?.sendRequest(keySentences, { uri: document.uri.toString(), always });
    return !answer ? [] : answer.version === document.version ? answer.ranges.map(fromProtocol) : undefined;
  }
}

function between(ranges: vscode.Range[], document: vscode.TextDocument): vscode.Range[] {
  const [top, bottom] = [new vscode.Position(0, 0), new vscode.Position(document.lineCount, 0)];
  return [top, ...ranges.map(({ end }) => end)].map((start, index) => new vscode.Range(start, ranges[index]?.start ?? bottom));
}
