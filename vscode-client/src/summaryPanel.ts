/** Shows a summary beside the text, each sentence leading back to its place. */

import * as path from "node:path";
import * as vscode from "vscode";
import { fromProtocol, reporting, reveal } from "./editors";
import type { Budget, Summary, SummaryRequest } from "./protocol";
import type { Server } from "./server";

const SUMMARIZE = "gistline.summarize";
const LENGTHS: (vscode.QuickPickItem & { budget: Budget })[] = [
  { label: "Default", description: "as in the settings", budget: {} },
  { label: "One sentence", budget: { sentences: 1 } },
  { label: "Three sentences", budget: { sentences: 3 } },
  ...[50, 100, 250, 500].map((words) => ({ label: `${words} words`, budget: { words } })),
  { label: "A tenth of the text", budget: { ratio: 0.1 } },
  { label: "A quarter of the text", budget: { ratio: 0.25 } },
];

interface Shown {
  request: SummaryRequest;
  summary: Summary;
  /** The version of the summarized document, and each sentence as it was written there. */
  version: number | undefined;
  written: (string | undefined)[];
}

type Message = { action: "ready" | "copy" | "insert" | "length" | "reveal"; index?: number };

export class SummaryPanel {
  private panel: vscode.WebviewPanel | undefined;
  private shown: Shown | undefined;
  private budget: Budget = {};

  constructor(
    private readonly server: Server,
    private readonly extensionUri: vscode.Uri,
  ) {}

  async show(request: SummaryRequest): Promise<void> {
    const version = openDocument(request.uri)?.version;
    const summary = await this.server.execute<Summary>("Summarizing", SUMMARIZE, { ...request, ...this.budget, output: "none" });
    const written = summary.sentences.map(({ uri, range }) => openDocument(uri)?.getText(fromProtocol(range)));
    this.shown = { request, summary, version, written };
    (this.panel ??= this.createPanel()).reveal(this.panel.viewColumn, true);
    this.render();
  }

  private render(): void {
    if (!this.shown) {
      return;
    }
    const { request, summary } = this.shown;
    const name = (uri: string) => path.posix.basename(vscode.Uri.parse(uri).path);
    const subject = request.uri ? name(request.uri) : `${request.uris?.length} file${request.uris?.length === 1 ? "" : "s"}`;
    void this.panel?.webview.postMessage({
      title: request.range ? `Summary of part of ${subject}` : `Summary of ${subject}`,
      query: request.query,
      changes: summary.changes.map(({ message }) => `The check ${message}`),
      sentences: summary.sentences.map(({ text, uri, range }) => ({
        text,
        place: `${request.uri ? "line " : `${name(uri)}:`}${range.start.line + 1}`,
      })),
    });
  }

  private async handle({ action, index = 0 }: Message, shown: Shown): Promise<void> {
    if (action === "ready") {
      this.render();
    } else if (action === "copy") {
      await vscode.env.clipboard.writeText(shown.summary.text);
      vscode.window.setStatusBarMessage("Summary copied", 2000);
    } else if (action === "reveal") {
      await revealSentence(shown, index);
    } else if (action === "insert") {
      await this.insert(shown);
    } else {
      const choice = await vscode.window.showQuickPick(LENGTHS, { title: "Summary length" });
      if (choice) {
        this.budget = choice.budget;
        await this.show(stillValid(shown));
      }
    }
  }

  private async insert(shown: Shown): Promise<void> {
    const { uri } = shown.request;
    if (!uri) {
      // A summary of several files belongs in none of them.
      await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content: shown.summary.text }));
      return;
    }
    await this.server.execute("Summarizing", SUMMARIZE, { ...stillValid(shown), ...this.budget, output: "insert" });
    const { start } = shown.request.range ? fromProtocol(shown.request.range) : new vscode.Range(0, 0, 0, 0);
    this.panel?.dispose();
    await reveal(vscode.Uri.parse(uri), new vscode.Range(start, start));
  }

  private createPanel(): vscode.WebviewPanel {
    const media = vscode.Uri.joinPath(this.extensionUri, "media");
    const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    const panel = vscode.window.createWebviewPanel("gistline.summary", "Summary", beside, {
      enableScripts: true,
      localResourceRoots: [media],
    });
    const address = (name: string) => panel.webview.asWebviewUri(vscode.Uri.joinPath(media, name)).toString();
    const own = panel.webview.cspSource;
    // No text of the document is in this page: the script adds it, as text.
    panel.webview.html = `<!doctype html>
      <html lang="en">
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${own}; script-src ${own}">
      <link rel="stylesheet" href="${address("summary.css")}">
      <h1></h1>
      <p id="query"></p>
      <nav>
        <button data-action="insert">Insert</button>
        <button data-action="copy">Copy</button>
        <button data-action="length">Length…</button>
      </nav>
      <main></main>
      <ul id="changes"></ul>
      <script src="${address("summary.js")}"></script>`;
    panel.webview.onDidReceiveMessage(reporting((message: Message) => this.shown && this.handle(message, this.shown)));
    panel.onDidDispose(() => (this.panel = this.shown = undefined));
    return panel;
  }
}

function openDocument(uri: string | undefined): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri);
}

/** Once the document has changed, a range means other text, and a rewrite would come out otherwise. */
function stillValid({ request, version }: Shown): SummaryRequest {
  if ((request.range || request.rewrite) && openDocument(request.uri)?.version !== version) {
    throw new Error("Gistline: the document has changed; select the text and summarize it again");
  }
  return request;
}

async function revealSentence({ summary, written }: Shown, index: number): Promise<void> {
  const [sentence, text] = [summary.sentences[index], written[index]];
  if (sentence) {
    const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(sentence.uri));
    const range = fromProtocol(sentence.range);
    const moved = text && document.getText(range) !== text ? document.getText().indexOf(text) : -1;
    const current = text && moved >= 0 ? new vscode.Range(document.positionAt(moved), document.positionAt(moved + text.length)) : range;
    await reveal(document.uri, current);
  }
}
