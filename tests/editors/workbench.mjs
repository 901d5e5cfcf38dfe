/** Real VS Code (code-server) in Chromium, with the packaged extension and a fresh home. */

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { chromium } from "playwright-core";

export const ROOT = path.resolve(import.meta.dirname, "../..");
const TOOLS = path.join(ROOT, ".editors");
const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "editor.occurrencesHighlight": "off",
  "files.autoSave": "off",
  "git.enabled": false,
};

const output = (program, ...options) => execFileSync(program, options, { encoding: "utf8" }).trim();

export class Workbench {
  home = fs.mkdtempSync(path.join(os.tmpdir(), "gistline-"));
  project = path.join(this.home, "ferry");
  /** PATH has a Python, but no gistline. */
  programs = path.join(this.home, "programs");

  async start(file, ownSettings) {
    const folders = ["--user-data-dir", path.join(this.home, "u"), "--extensions-dir", path.join(this.home, "x")];
    const env = {
      HOME: this.home,
      PATH: [path.join(TOOLS, "programs/bin"), this.programs].join(path.delimiter),
      EXTENSIONS_GALLERY: "{}",
      PIP_NO_INDEX: "1",
      PIP_FIND_LINKS: path.join(TOOLS, "wheels"),
      GISTLINE_CACHE: path.dirname(path.dirname(output("gistline", "model", "download").replace(/.* ready in /, ""))),
    };
    // VS Code takes its PATH from a login shell, which would put the machine's programs back.
    fs.writeFileSync(path.join(this.home, ".profile"), `export PATH="${env.PATH}"\n`);
    fs.mkdirSync(this.programs);
    for (const name of ["sh", "env", "dirname", "readlink", "realpath", "basename", "uname"]) {
      fs.symlinkSync(output("sh", "-c", `command -v ${name}`), path.join(this.programs, name));
    }
    fs.mkdirSync(path.join(this.home, "u/User"), { recursive: true });
    fs.writeFileSync(path.join(this.home, "u/User/settings.json"), JSON.stringify({ ...SETTINGS, ...ownSettings }));
    const vsix = fs.readdirSync(path.join(ROOT, "dist")).find((name) => name.endsWith(".vsix"));
    execFileSync("code-server", [...folders, "--install-extension", path.join(ROOT, "dist", vsix)], { env });
    const quiet = ["telemetry", "update-check", "workspace-trust", "proxy"].map((each) => `--disable-${each}`);
    this.server = spawn("code-server", [...folders, "--bind-addr", "127.0.0.1:0", "--auth", "none", ...quiet], { env, detached: true });
    let address;
    while (!address) {
      address = /listening on http:\/\/([\d.:]+)/.exec(await once(this.server.stdout, "data"))?.[1];
    }
    this.server.stdout.resume();
    this.browser = await chromium.launch({ executablePath: output("sh", "-c", "command -v chromium") });
    this.page = await this.browser.newPage({ viewport: { width: 1280, height: 760 } });
    this.page.setDefaultTimeout(60_000);
    const payload = JSON.stringify([["openFile", `vscode-remote://${address}${path.join(this.project, file)}`]]);
    await this.page.goto(`http://${address}/?${new URLSearchParams({ folder: this.project, payload })}`);
  }

  async stop() {
    await this.browser?.close();
    if (this.server) {
      process.kill(-this.server.pid, "SIGKILL");
    }
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  providePython() {
    fs.symlinkSync(output("python", "-c", "import sys; print(sys._base_executable)"), path.join(this.programs, "python3"));
  }

  /** The server that this editor started, known by the home in its command line. */
  serverProcess() {
    const commandOf = (id) => (fs.existsSync(`/proc/${id}/cmdline`) ? fs.readFileSync(`/proc/${id}/cmdline`, "utf8") : "");
    const ids = fs.readdirSync("/proc").filter((name) => /^\d+$/.test(name));
    return Number(ids.find((id) => commandOf(id).includes(this.home) && commandOf(id).endsWith("gistline\0serve\0")));
  }

  /** Types into the open quick pick, and takes the row that has the label. */
  async pick(typed, label = typed) {
    await this.page.locator(".quick-input-box input").fill(typed);
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: label }).first().click();
  }

  async command(title) {
    await this.page.keyboard.press("F1");
    await this.pick(`>${title}`, title);
  }

  async open(file) {
    await this.page.keyboard.press("F1");
    await this.pick(file);
    await this.page.locator(".editor-group-container.active .tab.active", { hasText: file }).waitFor();
  }

  async goTo(line, column) {
    await this.page.keyboard.press("F1");
    await this.pick(`:${line}:${column}`, `${line}`);
  }

  async press(key, times = 1) {
    for (let count = 0; count < times; count++) {
      await this.page.keyboard.press(key);
    }
  }

  notification(words) {
    return this.page.locator(".notification-list-item", { hasText: words });
  }

  statusBar(words) {
    return this.page.locator(".statusbar-item", { hasText: words }).waitFor();
  }

  line(words) {
    return this.page.locator(".editor-group-container.active .view-line", { hasText: words }).first();
  }

  /** Where key sentences are drawn. */
  marks() {
    const marks = this.page.locator(".editor-group-container.active .view-overlays [class*=TextEditorDecorationType]");
    return marks.evaluateAll((all) => all.map((each) => `${each.parentElement.style.top} ${each.style.left}`).sort());
  }

  async until(what, condition) {
    for (const deadline = Date.now() + 60_000; Date.now() < deadline; await this.page.waitForTimeout(100)) {
      if (await condition()) {
        return;
      }
    }
    throw new Error(`timed out waiting for ${what}`);
  }

  screenshot(name) {
    return this.page.screenshot({ path: path.join(TOOLS, "screenshots", `${name}.png`) });
  }
}
