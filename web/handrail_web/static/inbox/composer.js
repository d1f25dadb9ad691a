// Replies and notes, from the draft until they are in the transcript.
const byId = (id) => document.getElementById(id);
const [inbox, refusal] = ["inbox", "refusal"].map(byId);
const tell = (name, detail) => inbox.dispatchEvent(new CustomEvent(`inbox:${name}`, { detail }));
const storageKey = `handrail ${inbox.dataset.staff} ${location.pathname}`;
/** Two boxes, so that a note can never be sent as a reply. Each is named for its action. */
const boxes = { reply: byId("reply"), note: byId("note") };
const BLANK = /\{\{[^{}]*\}\}/;
const TYPING_EVERY = 3000;

/** The frames of those that are not in the transcript yet, by client id. */
const unsent = new Map();
let toldTyping = -Infinity;

function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    // Storage is blocked. Replies still work, but drafts end with the page.
  }
}

function remember() {
  const drafts = { reply: boxes.reply.value, note: boxes.note.value };
  const kept = JSON.stringify({ drafts, noting: byId("write-note").checked, unsent: [...unsent] });
  withStorage((storage) => storage.setItem(storageKey, kept));
}

function showUnsent() {
  for (const id of unsent.keys()) {
    if (byId("lines").querySelector(`[data-client-id="${id}"]`)) unsent.delete(id);
  }
  byId("unsent").replaceChildren(...[...unsent.values()].map(({ action, text }) => {
    const line = byId("unsent-line").content.firstElementChild.cloneNode(true);
    line.classList.add(action === "note" ? "by-note" : "by-staff");
    line.querySelector(".bubble").textContent = text;
    return line;
  }));
  remember();
}

function selectBlank() {
  const blank = boxes.reply.value.match(BLANK);
  if (blank) boxes.reply.setSelectionRange(blank.index, blank.index + blank[0].length);
}

function submit(action, box) {
  const text = box.value.trim().toWellFormed();
  const over = [...text].length - box.dataset.limit;
  refusal.textContent = over > 0 ? `A ${action} can have ${box.dataset.limit} characters. Shorten this one by ${over}.` : "";
  box.focus();
  if (over > 0 || !text) return;
  // Not randomUUID, which is missing on plain HTTP.
  const client_id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  unsent.set(client_id, { action, client_id, text });
  box.value = "";
  toldTyping = -Infinity;
  showUnsent();
  tell("written");
  tell("send", unsent.get(client_id));
}

for (const [action, box] of Object.entries(boxes)) {
  const mode = byId(`write-${action}`);
  box.form.addEventListener("submit", () => submit(action, box));
  box.addEventListener("inbox:reveal", () => (mode.checked = true));
  mode.addEventListener("change", remember);
  // Arrow keys also click a radio button, and must leave the focus on it.
  mode.parentElement.addEventListener("pointerup", () => setTimeout(() => box.focus()));
  box.addEventListener("input", () => {
    remember();
    if (!box.value || performance.now() - toldTyping < TYPING_EVERY) return;
    toldTyping = performance.now();
    tell("send", { action: action === "note" ? "noting" : "typing", client_id: "typing" });
  });
  box.addEventListener("keydown", (event) => {
    // Safari ends a composition before the Enter that confirms it, and marks that key as 229.
    const composing = event.isComposing || event.keyCode === 229;
    if (event.key !== "Enter" || event.shiftKey || composing || event.defaultPrevented) return;
    event.preventDefault();
    box.form.requestSubmit();
  });
}

boxes.reply.addEventListener("inbox:inserted", () => {
  selectBlank();
  remember();
});

// A draft joins whatever is in the box, and waits there for a person to send it.
byId("lines").addEventListener("click", ({ target }) => {
  const text = target.closest("[data-uses-draft]")?.closest(".draft").querySelector("blockquote").textContent;
  if (!text) return;
  const { reply } = boxes;
  if (!reply.value.includes(text)) reply.value = [reply.value.trimEnd(), text].filter(Boolean).join("\n\n");
  byId("write-reply").checked = true;
  reply.focus();
  reply.dispatchEvent(new Event("inbox:inserted"));
});

inbox.addEventListener("inbox:connected", () => unsent.forEach((frame) => tell("send", frame)));
inbox.addEventListener("inbox:updated", showUnsent);
inbox.addEventListener("inbox:answered", ({ detail: { answers, refused } }) => {
  if (!refused || !unsent.has(answers)) return;
  const { action, text } = unsent.get(answers);
  boxes[action].value = [boxes[action].value, text].filter(Boolean).join("\n");
  unsent.delete(answers);
  selectBlank();
  showUnsent();
});

const kept = withStorage((storage) => JSON.parse(storage.getItem(storageKey)));
for (const [action, box] of Object.entries(boxes)) box.value ||= kept?.drafts?.[action] ?? "";
if (kept?.noting && boxes.note.value) byId("write-note").checked = true;
for (const [id, frame] of kept?.unsent ?? []) unsent.set(id, frame);
showUnsent();
