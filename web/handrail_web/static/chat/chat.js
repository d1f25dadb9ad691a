// The chat page's controls.
import { host, keep, mailed, meetHost, tell } from "./host.js";
import { fetchAsAddress, follow, takeFocus } from "./log.js";
import { isSending, mayKeep, send, sendPhoto } from "./outbox.js";
import { ask, connect, desk } from "./socket.js";
import { choosePhoto } from "./uploads.js";

const byId = (id) => document.getElementById(id);
const [chat, log, box, refusal] = ["chat", "log", "message", "refusal"].map(byId);
const TYPING_EVERY = 3000;
let sentPage;
let typedAt = 0;

// The host

host.addEventListener("introduced", () => {
  for (const control of box.form.elements) control.disabled = false;
  box.value = host.kept.draft ?? "";
  connect();
});

host.addEventListener("changed", () => {
  fitBox();
  if (JSON.stringify([host.context, host.user]) !== sentPage) sendPage();
});
desk.addEventListener("greeted", sendPage);
desk.addEventListener("connected", () => byId("offer").querySelector("button")?.removeAttribute("aria-busy"));

function sendPage() {
  const complain = (why) => why && console.error(`Handrail: ${why}`);
  sentPage = JSON.stringify([host.context, host.user]);
  if (host.user) ask({ kind: "identify", user: host.user }, complain);
  if (host.context) ask({ kind: "context", values: host.context }, complain);
}

desk.addEventListener("updated", () => {
  byId("download").hidden = desk.status === "new";
  byId("restart").hidden = mailed || desk.status !== "resolved";
  follow();
});

desk.addEventListener("turned-away", ({ detail }) => {
  byId("who").textContent = "";
  byId("connection").textContent = detail;
  box.form.hidden = true;
});

byId("close").addEventListener("click", () => tell({ close: true }));
byId("restart").addEventListener("click", () => tell({ restart: true }));
addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && tell({ close: true }));

byId("download").addEventListener("click", async () => {
  try {
    const href = await fetchAsAddress("/transcript");
    Object.assign(document.createElement("a"), { href, download: "chat.txt" }).click();
  } catch {
    refusal.textContent = "The transcript could not be fetched. Check your connection and try again.";
  }
});

// The composer

box.form.addEventListener("submit", (event) => {
  event.preventDefault();
  box.focus();
  const text = box.value.trim();
  const [length, limit] = [[...text].length, Number(chat.dataset.messageLimit)];
  if (length > limit) {
    const [has, most] = [length, limit].map((count) => count.toLocaleString("en"));
    refusal.textContent = `That is ${has} characters, and the limit is ${most}. Please shorten it.`;
  } else if (text) {
    [box.value, typedAt] = ["", 0];
    fitBox();
    send(text);
    keep({ draft: undefined });
  }
});

box.addEventListener("keydown", (event) => {
  // Safari ends a composition before the Enter that confirms it, which then has key code 229.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  box.form.requestSubmit();
});

box.addEventListener("input", () => {
  fitBox();
  keep({ draft: mayKeep(box.value) ? box.value.slice(0, chat.dataset.messageLimit * 2) : undefined });
  const withStaff = ["waiting", "claimed"].includes(desk.status);
  if (withStaff && Date.now() - typedAt > TYPING_EVERY && ask({ kind: "typing" })) typedAt = Date.now();
});

function fitBox() {
  box.style.height = "auto";
  if (box.scrollHeight) box.style.height = `${box.scrollHeight}px`;
}

function offerPhoto(file) {
  const limit = chat.dataset.photoMegabytes;
  if (file.size > limit * 1e6) refusal.textContent = `That photo is too large. The limit is ${limit} MB.`;
  else sendPhoto(file);
}
byId("attach").addEventListener("click", () => choosePhoto(offerPhoto));
box.addEventListener("paste", ({ clipboardData: { files, types } }) => {
  if (files.length && !types.includes("text/plain")) offerPhoto(files[0]);
});

// The agent's buttons and forms

log.addEventListener("click", ({ target, detail: clicks }) => {
  const button = target.closest(".choices button");
  // The second half of a double click could land on the next question's button.
  if (button && clicks < 2) answerWith(button);
});

log.addEventListener("submit", (event) => {
  event.preventDefault();
  const inputs = [...event.target.querySelectorAll("input")];
  const filled = Object.fromEntries(inputs.map((input) => [input.dataset.name, input.value]));
  answerWith(event.target.querySelector("button"), filled);
});

function answerWith(button, filled) {
  if (isSending()) return;
  takeFocus();
  const question = Number(button.parentNode.dataset.question);
  send(button.textContent, { question, value: button.value }, filled);
}

// The desk's own forms, for an email address and a rating

// Choosing a star reveals the rest of its form.
byId("offer").addEventListener("change", ({ target }) => target.type === "radio" && follow(true));

byId("offer").addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const [button, error] = ["button", "#offer-error"].map((part) => form.querySelector(part));
  if (button.ariaBusy) return;
  const answered = (why) => {
    error.textContent = why ?? "";
    if (why) button.ariaBusy = null;
  };
  button.ariaBusy = "true";
  if (!ask({ kind: form.name, ...Object.fromEntries(new FormData(form)) }, answered)) {
    answered("There is no connection just now. Please try again in a moment.");
  }
});

if (parent === window && !mailed) byId("connection").textContent = "Open this chat from the store’s website.";
meetHost();
