import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { after, before, test } from "node:test";
import { ROOT, Workbench } from "./workbench.mjs";

const editor = new Workbench();
const warnings = (count) =>
  editor.until(`${count} warnings`, async () => (await editor.page.locator(".editor-group-container.active .squiggly-warning").count()) === count);
const someMarks = () => editor.until("highlights", async () => (await editor.marks()).length > 0);
const panel = () => editor.page.frameLocator("iframe.webview").frameLocator("#active-frame");

/** Stands in for a language model's server. */
const asked = [];
const endpoint = http.createServer((request, response) => {
  asked.push(request.url);
  const content = "The repair cost £130,000. Bicycles travel at no charge.";
  response.end(JSON.stringify({ choices: [{ message: { content } }] }));
});

/** The steps build on one another, so after a failure the rest fail at once. */
let failed = false;
function step(name, body) {
  test(name, async () => {
    assert(!failed, "an earlier step failed");
    try {
      await body();
    } catch (error) {
      failed = true;
      await editor.screenshot("failure");
      throw error;
    }
  });
}

before(async () => {
  fs.cpSync(path.join(ROOT, "examples"), editor.project, { recursive: true });
  fs.writeFileSync(path.join(editor.project, "notes.md"), "The repair cost £130,000.\n");
  await once(endpoint.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${endpoint.address().port}`;
  // A project can choose no executable, model or endpoint; if these applied, the steps below would fail.
  fs.mkdirSync(path.join(editor.project, ".vscode"));
  const settings = {
    "gistline.path": "/no/such/program",
    "gistline.check.model": "/no/such/folder",
    "gistline.rewrite.endpoint": `${address}/project`,
  };
  fs.writeFileSync(path.join(editor.project, ".vscode/settings.json"), JSON.stringify(settings));
  await editor.start("ferry-report.md", { "gistline.rewrite.model": "writer", "gistline.rewrite.endpoint": address });
});
after(() => endpoint.close());
after(() => editor.stop());

step("the first run says what is missing, then installs the server", async () => {
  const install = () => editor.notification("needs its server").getByRole("button", { name: "Install" }).click();
  await install();
  await editor.notification("neither uv nor Python 3.11").waitFor();
  editor.providePython();
  await editor.command("Notifications: Clear All Notifications");
  await editor.command("Gistline: Restart Server");
  await install();
  await editor.notification("Installing Gistline").waitFor();
  await editor.notification("Installing Gistline").waitFor({ state: "detached", timeout: 600_000 });
  await someMarks();
});

step("highlights follow an edit", async () => {
  await editor.command("View: Close Primary Side Bar");
  await editor.command("Gistline: Next Key Sentence");
  await editor.until("the cursor", async () => !(await editor.page.locator(".statusbar-item", { hasText: "Ln 1, Col 1" }).count()));
  const marks = await editor.marks();
  await editor.page.keyboard.type("Hello. ");
  await editor.until("moved highlights", async () => String(await editor.marks()) !== String(marks));
  await editor.command("File: Revert File");
  await editor.until("the old highlights", async () => String(await editor.marks()) === String(marks));
});

step("highlights are readable in every theme, and skim mode dims the rest", async () => {
  for (const [theme, kind] of [["Dark Modern", "vs-dark"], ["High Contrast", "hc-black"], ["Light Modern", "vs"]]) {
    await editor.command("Preferences: Color Theme");
    await editor.page.getByPlaceholder("Select Color Theme").waitFor();
    await editor.pick(theme);
    await editor.page.locator(`.monaco-workbench.${kind}`).waitFor();
    await editor.screenshot(kind);
  }
  await editor.command("Gistline: Toggle Skim Mode");
  await editor.page.locator(".view-line [class*=TextEditorDecorationType]").first().waitFor();
  await editor.screenshot("skim");
  await editor.command("Gistline: Toggle Skim Mode");
});

step("a rewrite shows what the check changed, and is inserted as shown", async () => {
  await editor.goTo(1, 1);
  await editor.command("Gistline: Summarize and Rewrite");
  await panel().locator("#changes li", { hasText: 'The check replaced "The repair cost £130,000."' }).waitFor();
  await panel().locator("main a", { hasText: "£310,000" }).waitFor();
  await editor.screenshot("rewrite");
  await panel().getByRole("button", { name: "Insert" }).click();
  await editor.statusBar("2 of 2 supported");
  assert.deepEqual(asked, ["/v1/chat/completions"]);
  await editor.command("Notifications: Clear All Notifications");
  await editor.command("File: Revert File");
  await editor.page.locator(".tab.dirty").waitFor({ state: "detached" });
});

step("a summary of a selection opens beside it, changes length, is inserted and undone", async () => {
  await editor.goTo(31, 1);
  await editor.press("Shift+ArrowDown", 15);
  await editor.command("Gistline: Summarize Selection");
  await panel().locator("main a").nth(1).waitFor();
  await editor.screenshot("summary");
  await panel().getByRole("button", { name: "Length" }).click();
  await editor.pick("One sentence");
  await panel().locator("main a").nth(1).waitFor({ state: "detached" });
  await panel().locator("main a").click();
  await editor.statusBar(/\(\d{2,3} selected\)/);
  await panel().getByRole("button", { name: "Insert" }).click();
  await editor.statusBar("1 of 1 supported");
  await editor.line("gistline: end").waitFor();
  await editor.press("Control+z");
  await editor.line("gistline: end").waitFor({ state: "detached" });
  await editor.page.locator(".tab.dirty").waitFor({ state: "detached" });
});

step("a wrong figure is flagged, leads to its evidence, and is fixed", async () => {
  await editor.open("notes.md");
  await editor.command("Gistline: Check Against Source");
  await editor.pick("ferry-report.md");
  await warnings(1);
  await editor.statusBar("0 of 1 supported");
  await editor.goTo(1, 19);
  await editor.press("F12");
  await editor.statusBar("Ln 33, Col 21");
  await editor.open("notes.md");
  await editor.goTo(1, 19);
  await editor.press("Control+.");
  await editor.page.locator(".action-widget .focused", { hasText: "£310,000" }).waitFor();
  await editor.press("Enter");
  await editor.statusBar("1 of 1 supported");
  await warnings(0);
});

step("editing the source flags its summary", async () => {
  await editor.open("ferry-report.md");
  await editor.goTo(33, 39);
  await editor.page.keyboard.type("9");
  await editor.open("notes.md");
  await warnings(1);
  await editor.command("Gistline: Show Omitted Points");
  await editor.page.locator(".quick-input-list .monaco-list-row", { hasText: "ferry-report.md:" }).first().waitFor();
  await editor.press("Escape");
  await editor.command("File: Revert File");
  await editor.open("ferry-report.md");
  await editor.command("File: Revert File");
});

step("the model's verdicts and evidence show", async () => {
  await editor.command("Notifications: Clear All Notifications");
  await editor.command("View: Close All Editors");
  await editor.open("ferry-report.summary.md");
  await editor.statusBar("2 of 5 supported");
  await editor.page.locator(".codelens-decoration", { hasText: /^2 of 5 supported$/ }).waitFor();
  await editor.goTo(5, 79);
  await editor.command("Show or Focus Hover");
  await editor.page.locator(".monaco-hover", { hasText: 'The source says "19 days"' }).waitFor();
  await editor.screenshot("check");
  await editor.press("Escape");
});

step("it recovers after the server dies, and remembers the toggle", async () => {
  await editor.command("Gistline: Toggle Key Sentences");
  await someMarks();
  const dead = editor.serverProcess();
  process.kill(dead, "SIGKILL");
  await editor.until("a new server", () => editor.serverProcess() && editor.serverProcess() !== dead);
  await editor.statusBar("Loading the model");
  await editor.statusBar("2 of 5 supported");
  await someMarks();
});

step("a setting applies without a restart", async () => {
  fs.writeFileSync(path.join(editor.project, ".vscode/settings.json"), '{"gistline.check.model": "none"}');
  await editor.statusBar("0 of 5 supported");
});
