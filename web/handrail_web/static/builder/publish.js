// The button waits for the replay. One that fails says so, and does not block an urgent fix.
const [pane, button, progress] = ["replay-pane", "go", "progress"].map((id) => document.getElementById(id));

pane?.addEventListener("htmx:finally:request", () => {
  const waiting = pane.querySelector("[data-waiting]");
  if (waiting) {
    waiting.className = "notice warn";
    waiting.textContent = "The replay could not be run. Reload the page to try again, or publish without it.";
  }
  button.disabled = false;
  progress.textContent = "";
});

button?.form.addEventListener("submit", () => {
  button.disabled = true;
  progress.textContent = "Publishing. Chats go on meanwhile.";
});
