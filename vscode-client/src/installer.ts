/** Installs the server that the extension carries into the extension's own storage. */

import { spawn } from "node:child_process";
import { promises as fs } from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";
import { IS_WINDOWS, isExecutable, onPath } from "./executable";

const PYTHONS = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
const IS_RECENT = "import sys; sys.exit(sys.version_info < (3, 11))";

export class Installer {
  private readonly storage: string;
  private readonly environment: string;
  private readonly version: string;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.storage = context.globalStorageUri.fsPath;
    this.environment = path.join(this.storage, "server");
    this.version = (context.extension.packageJSON as { version: string }).version;
  }

  /** The server that this version of the extension installed, if that ran to its end. */
  async installed(): Promise<string | undefined> {
    const version = await fs.readFile(this.receipt, "utf8").catch(() => undefined);
    const isWhole = version === this.version && (await isExecutable(this.program("python")));
    return isWhole ? this.program("gistline") : undefined;
  }

  /** Asks, then installs. Returns the executable, or nothing if the user declines or cancels. */
  async offer(): Promise<string | undefined> {
    const question =
      "Gistline needs its server. Install it into the extension's own storage? " +
      "This downloads the Python libraries that it uses.";
    if ((await vscode.window.showInformationMessage(question, "Install", "Not now")) !== "Install") {
      return undefined;
    }
    const options = { location: vscode.ProgressLocation.Notification, title: "Installing Gistline", cancellable: true };
    return vscode.window.withProgress(options, async (_, token) => {
      try {
        await this.install(token);
        return await this.installed();
      } catch (error) {
        if (token.isCancellationRequested) {
          return undefined;
        }
        throw error;
      }
    });
  }

  private get receipt(): string {
    return path.join(this.environment, "installed-version");
  }

  private program(name: string): string {
    return IS_WINDOWS ? path.join(this.environment, "Scripts", `${name}.exe`) : path.join(this.environment, "bin", name);
  }

  private async install(token: vscode.CancellationToken): Promise<void> {
    await fs.rm(this.environment, { recursive: true, force: true });
    await fs.mkdir(this.storage, { recursive: true });
    const [installer, ...options] = await this.createEnvironment(token);
    // Always by path: the name on a package index is not ours.
    const bundled = this.context.asAbsolutePath("bundled");
    const files = await fs.readdir(bundled);
    const failures: string[] = [];
    for (const file of [".whl", ".tar.gz"].flatMap((suffix) => files.filter((name) => name.endsWith(suffix)))) {
      try {
        await this.run(installer, [...options, path.join(bundled, file)], token);
        return await fs.writeFile(this.receipt, this.version);
      } catch (error) {
        failures.push((error as Error).message);
      }
    }
    throw new Error(`installing failed (${failures[0]}). Building from source, which needs a C compiler, failed too`);
  }

  /** Returns the command that installs into the new environment. */
  private async createEnvironment(token: vscode.CancellationToken): Promise<[string, ...string[]]> {
    const uv = await onPath("uv");
    if (uv) {
      await this.run(uv, ["venv", "--no-project", "--python", ">=3.11", this.environment], token);
      return [uv, "pip", "install", "--python", this.program("python")];
    }
    let missing = "neither uv nor Python 3.11 or later is on PATH. Install one of them";
    for (const name of PYTHONS) {
      const python = await onPath(name);
      if (python && (await this.succeeds(python, ["-I", "-c", IS_RECENT], token))) {
        if (await this.succeeds(python, ["-I", "-m", "venv", "--clear", this.environment], token)) {
          return [this.program("python"), "-m", "pip", "install", "--no-input"];
        }
        missing = `${python} cannot make a virtual environment. Install uv, or the python3-venv package`;
      }
    }
    throw new Error(`${missing}, then run "Gistline: Restart Server"`);
  }

  private succeeds(program: string, options: string[], token: vscode.CancellationToken): Promise<boolean> {
    return this.run(program, options, token).then(
      () => true,
      () => false,
    );
  }

  private run(program: string, options: string[], token: vscode.CancellationToken): Promise<void> {
    return new Promise((resolve, reject) => {
      if (token.isCancellationRequested) {
        return reject(new Error("cancelled"));
      }
      this.log.info([program, ...options].join(" "));
      const child = spawn(program, options, { cwd: this.storage, stdio: ["ignore", "pipe", "pipe"], windowsHide: true });
      const cancellation = token.onCancellationRequested(() => child.kill());
      let complaint = "";
      child.stdout.on("data", (chunk: Buffer) => this.log.append(chunk.toString()));
      child.stderr.on("data", (chunk: Buffer) => {
        this.log.append(chunk.toString());
        complaint = /^error.*/im.exec(chunk.toString())?.[0] ?? complaint;
      });
      child.on("error", reject);
      child.on("close", (status) => {
        cancellation.dispose();
        return status === 0 ? resolve() : reject(new Error(complaint || `${path.basename(program)} exited with ${status}`));
      });
    });
  }
}
