// The button waits for the replay. One that fails says so, and does not block an urgent fix.
const [pane, button, progress] = ["replay-pane", "go", "progress"].map((id) => document.getElementById(id));

function look() {
  if (pane.querySelector("[aria-busy]")) return;
  button.disabled = false;
  progress.textContent = "";
}

if (pane) {
  new MutationObserver(look).observe(pane, { childList: true, subtree: true });
  look();
  document.addEventListener("htmx:finally:request", ({ detail }) => {
    if (detail.ctx.response?.status < 400) return;
    const textContent = "The replay could not be run. Reload the page to try again, or publish without it.";
    pane.replaceChildren(Object.assign(document.createElement("p"), { className: "notice warn", textContent }));
  });
  button.form.addEventListener("submit", () => {
    button.disabled = true;
    progress.textContent = "Publishing. Chats go on meanwhile.";
  });
}
