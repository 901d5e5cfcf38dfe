const vscode = acquireVsCodeApi();

function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function sentenceLink({ text, place }, index) {
  const link = Object.assign(element("a", `${text} `), { href: "#", dir: "auto" });
  Object.assign(link.dataset, { action: "reveal", index });
  link.append(element("small", place));
  return link;
}

window.addEventListener("message", ({ data: { title, query, sentences, changes } }) => {
  document.querySelector("h1").textContent = title;
  document.querySelector("#query").textContent = query ?? "";
  document.querySelector("nav").hidden = !sentences.length;
  const content = sentences.length ? sentences.map(sentenceLink) : [element("p", "There is no prose to summarize here.")];
  document.querySelector("main").replaceChildren(...content);
  document.querySelector("#changes").replaceChildren(...changes.map((change) => element("li", change)));
});

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-action]");
  if (control) {
    event.preventDefault();
    vscode.postMessage({ action: control.dataset.action, index: Number(control.dataset.index ?? 0) });
  }
});

vscode.postMessage({ action: "ready" });
