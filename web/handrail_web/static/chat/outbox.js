// Messages and photos that the log does not show yet. They are sent until the server answers.
import { address, credentials, host, keep } from "./host.js";
import { follow, takeFocus } from "./log.js";
import { ANSWER_WITHIN, ask, desk } from "./socket.js";
import { newClientId, postPhoto } from "./uploads.js";

const [chat, log, list, refusal, template] = ["chat", "log", "outbox", "refusal", "unsent"].map((id) => document.getElementById(id));
const KEPT = "unsent:";
const STALE_AFTER = 3_600_000;
const outbox = new Map();

// An answer to a secret field, or anything that could be a card number, stays out of storage.
export const mayKeep = (text) => !log.querySelector("[data-secret]") && !/(\d[\s.-]*){13}/.test(text);
export const isSending = () => chat.classList.contains("sending");

export function send(text, press, filled) {
  const frame = { kind: "message", text, press, filled, seen: desk.seen, client_id: newClientId() };
  const entry = add(frame.client_id, { frame });
  if (!filled && mayKeep(text)) keep({ [KEPT + entry.id]: { frame, at: Date.now() }, live: true });
  sendAfresh(entry);
}

export function sendPhoto(file) {
  sendAfresh(add(newClientId(), { file }));
}

function add(id, content) {
  const row = template.content.firstElementChild.cloneNode(true);
  const entry = { id, row, ...content };
  row.firstElementChild.textContent = entry.frame?.text ?? `Photo: ${entry.file.name}`;
  row.addEventListener("click", ({ target }) => {
    if (!target.name) return;
    takeFocus();
    refusal.textContent = "";
    if (target.name === "retry") sendAfresh(entry);
    else forget(entry);
  });
  outbox.set(id, entry);
  list.append(row);
  return entry;
}

function sendAfresh(entry) {
  refusal.textContent = "";
  attempt(entry);
  follow(true);
}

function attempt(entry) {
  mark(entry, "sending");
  if (entry.file) {
    postPhoto(`${address}/photos`, entry.file, entry.id, credentials()).then((why) => answered(entry, why));
  } else {
    entry.timer = setTimeout(() => mark(entry, "delayed"), ANSWER_WITHIN);
    ask(entry.frame, (why) => answered(entry, why));
  }
}

function answered(entry, why) {
  if (!outbox.has(entry.id)) return;
  mark(entry, why ? "refused" : "stored");
  if (why) refusal.textContent = why;
  // The log replaces it sooner, unless it has been erased from there.
  else entry.timer = setTimeout(() => forget(entry), ANSWER_WITHIN);
}

// A delayed message goes again by itself on the next connection. A refused one waits for Retry.
function mark(entry, state) {
  clearTimeout(entry.timer);
  entry.state = entry.row.dataset.state = state;
  entry.row.querySelector("span").textContent = { delayed: "Not sent yet.", refused: "Not sent." }[state] ?? "Sending…";
  changed();
}

function forget(entry) {
  clearTimeout(entry.timer);
  entry.row.remove();
  outbox.delete(entry.id);
  keep({ [KEPT + entry.id]: undefined });
  changed();
}

function changed() {
  chat.classList.toggle("sending", [...outbox.values()].some(({ frame, state }) => frame && state !== "refused"));
  follow();
}

host.addEventListener("introduced", () => {
  for (const [name, kept] of Object.entries(host.kept)) {
    if (!name.startsWith(KEPT) || !kept) continue;
    const entry = add(kept.frame.client_id, { frame: kept.frame });
    if (Date.now() - kept.at < STALE_AFTER) attempt(entry);
    else mark(entry, "refused");
  }
});

desk.addEventListener("connected", () => {
  for (const entry of outbox.values()) if (entry.frame && entry.state !== "refused") attempt(entry);
});

desk.addEventListener("updated", () => {
  for (const entry of outbox.values()) if (log.querySelector(`[data-client-id="${entry.id}"]`)) forget(entry);
});
