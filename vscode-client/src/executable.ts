/** Finding programs. The workspace has no say in which one runs. */

import { constants, promises as fs } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";

export const IS_WINDOWS = process.platform === "win32";

export async function isExecutable(file: string): Promise<boolean> {
  try {
    await fs.access(file, constants.X_OK);
    return (await fs.stat(file)).isFile();
  } catch {
    return false;
  }
}

/** Relative entries of PATH are passed over: they would lead into whatever folder is open. */
export async function onPath(name: string): Promise<string | undefined> {
  for (const folder of (process.env.PATH ?? "").split(path.delimiter)) {
    const file = path.join(folder, IS_WINDOWS && !name.endsWith(".exe") ? `${name}.exe` : name);
    if (path.isAbsolute(folder) && (await isExecutable(file))) {
      return file;
    }
  }
  return undefined;
}

/** The `gistline.path` setting if there is one, else what PATH has. */
export async function userExecutable(): Promise<string | undefined> {
  const setting = vscode.workspace.getConfiguration("gistline").get<string>("path")?.trim();
  if (!setting) {
    return onPath("gistline");
  }
  const expanded = setting.replace(/^~(?=[\\/])/, homedir());
  const found = path.isAbsolute(expanded) ? expanded : await onPath(expanded);
  if (!found || !(await isExecutable(found))) {
    throw new Error(`the gistline.path setting names ${setting}, which is not an executable file`);
  }
  return found;
}
