/** The settings that the server is sent. */

import * as vscode from "vscode";

const MODEL = "gistline.check.model";

interface Manifest {
  contributes: { configuration: { properties: Record<string, { tags?: string[] }> } };
}

/** Only what the user has set, so that defaults never override a gistline.toml and the editor agrees with CI. */
export function chosenSettings(context: vscode.ExtensionContext): Record<string, unknown> {
  const { properties } = (context.extension.packageJSON as Manifest).contributes.configuration;
  const chosen: Record<string, unknown> = {};
  for (const key of Object.keys(properties).filter((each) => each !== "gistline.path")) {
    const values = vscode.workspace.getConfiguration().inspect(key);
    // A project's own files may switch the model off, but not choose one, nor where text is sent.
    const mayApply = key === MODEL ? values?.workspaceValue === "none" : !properties[key]?.tags?.includes("personal");
    const value = (mayApply ? values?.workspaceValue : undefined) ?? values?.globalValue;
    if (value !== undefined && value !== null && value !== "") {
      chosen[key.replace("gistline.", "")] = value;
    }
  }
  return chosen;
}
