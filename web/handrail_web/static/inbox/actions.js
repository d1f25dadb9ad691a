// Sends the action that a button or form stands for, and opens and closes menus and sheets.
const byId = (id) => document.getElementById(id);
const [inbox, refusal] = ["inbox", "refusal"].map(byId);
const tell = (name, detail) => inbox.dispatchEvent(new CustomEvent(`inbox:${name}`, { detail }));

/** Actions that await their answer, each with what to do once it is done. */
const awaited = new Map();
const early = [];

function act(frame, whenDone) {
  const client_id = frame.action;
  if (awaited.has(client_id)) return;
  inbox.querySelector(".sheet[open]")?.close();
  if (inbox.dataset.live === "no") {
    refusal.textContent = "The inbox was not connected, so nothing was done. Please try again.";
    return;
  }
  refusal.textContent = "";
  awaited.set(client_id, whenDone);
  if (inbox.dataset.live) tell("send", { ...frame, client_id });
  else early.push({ ...frame, client_id });
}

inbox.addEventListener("inbox:connected", () => early.splice(0).forEach((each) => tell("send", each)));
inbox.addEventListener("htmx:ws:close", () => {
  awaited.clear();
  early.length = 0;
});
inbox.addEventListener("inbox:answered", ({ detail: { answers, refused } }) => {
  if (refused) refusal.textContent = refused;
  else awaited.get(answers)?.();
  awaited.delete(answers);
});

function morning(daysOn) {
  const at = new Date();
  at.setDate(at.getDate() + daysOn);
  at.setHours(9, 0, 0, 0);
  return at;
}

const snoozes = {
  hour: () => new Date(Date.now() + 3_600_000),
  hours: () => new Date(Date.now() + 3 * 3_600_000),
  tomorrow: () => morning(1),
  monday: () => morning((8 - new Date().getDay()) % 7 || 7),
};

function closeMenus(except) {
  for (const menu of inbox.querySelectorAll(".menu[open]")) {
    if (menu === except) continue;
    if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
    menu.open = false;
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[name=action], [data-opens]");
  if (button?.closest("dialog:not(.sheet)")) return;
  closeMenus(button ? null : target.closest(".menu"));
  if (!button) return;
  const { opens, text, colleague, until } = button.dataset;
  if (opens) byId(opens).showModal();
  else act({ action: button.value, text, colleague, until: snoozes[until]?.() });
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus());
document.addEventListener("focusin", ({ target }) => closeMenus(target.closest(".menu")));

byId("snooze-form")?.addEventListener("submit", (event) => {
  event.preventDefault();
  act({ action: "snooze", until: new Date(byId("snooze-time").value) });
});

const question = byId("question");
question?.form.addEventListener("submit", ({ submitter }) => {
  const action = submitter.value;
  const text = action === "summarize" ? "" : question.value;
  act({ action, text: text.toWellFormed() }, () => {
    question.value = question.value.replace(text, "");
    tell("written");
  });
});
question?.addEventListener("inbox:reveal", () => (byId("write-copilot").checked = true));
question?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  question.form.requestSubmit(byId("copilot-ask"));
});

byId("tag-form")?.addEventListener("submit", () => {
  const field = byId("new-tag");
  const text = field.value;
  act({ action: "tag", text }, () => (field.value = field.value.replace(text, "")));
});
