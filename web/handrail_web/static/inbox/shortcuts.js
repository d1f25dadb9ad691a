// A key presses, or goes to, the element that has it as its data-key.
const inbox = document.getElementById("inbox");
const wanted = document.getElementById("want-shortcuts");

function moveInList(step) {
  const rows = [...inbox.querySelectorAll("#list .row")];
  const from = [document.activeElement, inbox.querySelector(".row[aria-current]")]
    .map((row) => rows.indexOf(row)).find((index) => index >= 0);
  rows[from === undefined ? 0 : from + step]?.focus();
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.defaultPrevented || event.isComposing || document.querySelector("dialog[open]")) return;
  if (target.matches("textarea, select, input:not([type=radio])")) {
    if (key === "Escape") (document.getElementById("customer") ?? inbox.querySelector("h1 a")).focus();
    return;
  }
  if (!wanted.checked || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "j" || key === "k") return moveInList(key === "j" ? 1 : -1);
  const element = inbox.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!element || event.repeat) return;
  event.preventDefault();
  if (!element.matches("input, textarea")) return element.click();
  element.dispatchEvent(new Event("inbox:reveal", { bubbles: true }));
  element.focus();
});
