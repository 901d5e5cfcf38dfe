/** The commands that link a summary to its source, and that list what it leaves out. */

import * as vscode from "vscode";
import { activeProse, fromProtocol, isProse, reveal, toProtocol } from "./editors";
import type { Place, Status } from "./protocol";
import type { Server } from "./server";

const KEEP = "Keep Link as a Marker";

export async function checkAgainstSource(server: Server): Promise<void> {
  const { document, selection } = activeProse();
  const here = { uri: document.uri.toString(), range: toProtocol(selection) };
  const sources = await pickSources(document);
  if (!sources?.length) {
    return;
  }
  const argument = { ...here, sources: sources.map(String) };
  const status = await server.execute<Status | null>("Checking the summary", "gistline.check", argument);
  if (status?.problems.length) {
    throw new Error(`Gistline: ${status.problems.join("; ")}`);
  }
  if (status && !document.isUntitled) {
    const message = `Gistline: ${tally(status)}. The link lasts until this file is closed.`;
    if (await vscode.window.showInformationMessage(message, KEEP)) {
      await server.execute("Linking", "gistline.keepLink", here);
    }
  }
}

export async function showOmittedPoints(server: Server): Promise<void> {
  const { document, selection } = activeProse();
  const argument = { uri: document.uri.toString(), range: toProtocol(selection), output: "none" };
  const points = await server.execute<Place[]>("Finding key points", "gistline.omissions", argument);
  if (!points.length) {
    void vscode.window.showInformationMessage("Gistline: the summary leaves out none of its source's key points.");
    return;
  }
  const items = points.map((point) => ({
    label: withoutIcons(point.text),
    detail: withoutIcons(`${vscode.workspace.asRelativePath(vscode.Uri.parse(point.uri))}:${point.range.start.line + 1}`),
    point,
  }));
  const choice = await vscode.window.showQuickPick(items, { title: "Key points that the summary leaves out" });
  if (choice) {
    await reveal(vscode.Uri.parse(choice.point.uri), fromProtocol(choice.point.range));
  }
}

export function tally({ counts }: Status): string {
  return `${counts.supported} of ${Object.values(counts).reduce((sum, count) => sum + count)} supported`;
}

/** A label would draw `$(name)` as an icon. */
function withoutIcons(text: string): string {
  return text.replaceAll("$(", "\\$(");
}

async function pickSources(summary: vscode.TextDocument): Promise<vscode.Uri[] | undefined> {
  const open = vscode.workspace.textDocuments.filter((each) => isProse(each) && !each.isUntitled).map(({ uri }) => uri);
  const inWorkspace = await vscode.workspace.findFiles("**/*.{md,markdown,mdx,txt,rst,tex,pdf,docx,html,htm,vtt,srt}", "**/{node_modules,.*}/**", 2000);
  const files = new Map([...open, ...inWorkspace].map((uri) => [uri.toString(), uri]));
  files.delete(summary.uri.toString());
  const items = [...files.values()].map((uri) => ({ label: withoutIcons(vscode.workspace.asRelativePath(uri)), uri }));
  const browse = { label: "$(folder-opened) Browse…", uri: undefined, alwaysShow: true };
  const choice = await vscode.window.showQuickPick([...items, browse], { title: "Check against which source?" });
  return choice && (choice.uri ? [choice.uri] : vscode.window.showOpenDialog({ canSelectMany: true, openLabel: "Check" }));
}
