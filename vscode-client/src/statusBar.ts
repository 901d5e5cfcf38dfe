/** Shows how many of the active document's claims are supported. */

import * as vscode from "vscode";
import { tally } from "./checks";
import { isProse } from "./editors";
import { statusChanged, type Status } from "./protocol";
import type { Server } from "./server";

type Look = Pick<vscode.StatusBarItem, "text" | "tooltip" | "command">;

export function showStatus(server: Server, context: vscode.ExtensionContext): void {
  const item = vscode.window.createStatusBarItem("gistline.status", vscode.StatusBarAlignment.Right, 100);
  const statuses = new Map<string, Status>();
  let isStopped = false;
  item.name = "Gistline";

  const update = () => {
    const document = vscode.window.activeTextEditor?.document;
    const status = document && statuses.get(document.uri.toString());
    if (document && isProse(document) && isStopped) {
      Object.assign(item, { text: "$(circle-slash) Gistline is not running", tooltip: "Start it", command: "gistline.restartServer" });
    } else if (status?.summaries) {
      Object.assign(item, lookOf(status));
    } else {
      return item.hide();
    }
    item.show();
  };

  context.subscriptions.push(
    item,
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => statuses.delete(uri.toString())),
    server.onCreated((client) =>
      client.onNotification(statusChanged, (status) => {
        statuses.set(status.uri, status);
        update();
      }),
    ),
    server.onStateChanged((client) => {
      if ((isStopped = !client)) {
        statuses.clear();
      }
      update();
    }),
  );
}

function lookOf(status: Status): Look {
  const { counts, model, problems, uri } = status;
  const tooltip = Object.entries(counts).map(([verdict, count]) => `${count} ${verdict}`).join(", ");
  const command = "workbench.actions.view.problems";
  if (problems.length) {
    return { text: "$(error) Summary not checked", tooltip: problems.join("\n"), command };
  }
  if (model === "loading") {
    return { text: "$(loading~spin) Loading the model", tooltip, command };
  }
  if (model === "absent") {
    const download = { title: "Download", command: "gistline.downloadModel", arguments: [{ uri }] };
    return { text: `$(cloud-download) ${tally(status)}, no model`, tooltip: "Download the entailment model", command: download };
  }
  const icon = model === "working" ? "loading~spin" : counts.unsupported ? "warning" : counts.doubtful + counts.unchecked ? "info" : "check";
  return { text: `$(${icon}) ${tally(status)}`, tooltip, command };
}
