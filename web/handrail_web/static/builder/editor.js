// Saves each field soon after it is typed in, one request at a time.
import { countFaults, reveal } from "./tabs.js";

const PAUSE = 400, RETRY = 3000;
const [editor, status, badge, general] = ["editor", "saving", "badge", "fault"].map((id) => document.getElementById(id));
const settings = [...editor.querySelectorAll(".setting")];
const unsaved = new Set();
// Those whose text the server would not take, with its reason.
const refused = new Map();
let timer, sending = Promise.resolve(), busy = false;

const boxes = (setting) => [...setting.querySelectorAll("[type=checkbox]")];
const textOf = (setting) => setting.querySelector(".field")?.value ?? boxes(setting).filter((box) => box.checked).map((box) => box.value).join("\n");
const isSettled = () => !busy && !unsaved.size && !refused.size;

function put(setting, { text, was }) {
  setting.dataset.was = was;
  const field = setting.querySelector(".field");
  if (field && field.value !== text) field.value = text;
  for (const box of boxes(setting)) box.checked = text.split("\n").includes(box.value);
}

function blame(setting, why) {
  setting.querySelector(".fault").textContent = why;
  setting.querySelector(".field")?.setAttribute("aria-invalid", !!why);
}

function offerChoice(setting, why, theirs) {
  const clash = document.getElementById("clash").content.firstElementChild.cloneNode(true);
  clash.querySelector("p").textContent = `${why} Yours is not saved. Theirs is:`;
  clash.querySelector("blockquote").textContent = theirs.text || "(off, or empty)";
  clash.addEventListener("click", ({ target }) => {
    if (!target.value) return;
    clash.remove();
    setting.dataset.was = theirs.was;
    if (target.value === "theirs") put(setting, theirs);
    setting.querySelector(".field, input").focus();
    unsaved.add(setting);
    flush();
  });
  setting.append(clash);
}

function show(answer, saved) {
  for (const setting of settings) {
    const state = answer.fields[setting.dataset.field];
    if (!state || refused.has(setting)) continue;
    // What is being typed keeps its old `was`, so that a colleague's change to it is noticed.
    if (setting === saved) setting.dataset.was = state.was;
    else if (!unsaved.has(setting) && !setting.contains(document.activeElement)) put(setting, state);
    blame(setting, answer.faults[setting.dataset.field] ?? "");
  }
  const elsewhere = Object.entries(answer.faults).filter(([id]) => !document.getElementById(id));
  general.textContent = elsewhere.map(([, why]) => why).join(" ");
  general.hidden = !elsewhere.length;
  badge.innerHTML = answer.badge;
  for (const input of editor.querySelectorAll("[name=revision]")) input.value = answer.revision;
}

async function save(setting) {
  const { field, was } = setting.dataset;
  const body = new URLSearchParams({ csrf: editor.dataset.csrf, field, was, text: textOf(setting) });
  const response = await fetch(editor.dataset.save, { method: "POST", body, redirect: "manual" });
  if (response.status >= 500) throw new Error(response.statusText);
  const otherwise = response.status === 413 ? "That is too long to save." : "You have been signed out. Copy what you typed, and reload the page.";
  const answer = await response.json().catch(() => ({ refusal: otherwise }));
  setting.querySelector(".clash")?.remove();
  if (answer.refusal) refused.set(setting, answer.refusal);
  else refused.delete(setting);
  if (answer.fields) show(answer, setting);
  if (answer.overtaken) offerChoice(setting, answer.refusal, answer.fields[field]);
  else if (answer.refusal) blame(setting, answer.refusal);
  else document.dispatchEvent(new CustomEvent("builder:saved", { detail: { revision: answer.revision } }));
  countFaults();
}

async function drain() {
  for (const setting of unsaved) {
    unsaved.delete(setting);
    busy = true;
    try {
      await save(setting);
    } catch {
      unsaved.add(setting);
      status.textContent = "Not saved. Trying again…";
      timer = setTimeout(flush, RETRY);
      return;
    } finally {
      busy = false;
    }
  }
  const wrong = editor.querySelector(".fault:not(:empty), #fault:not([hidden])");
  status.textContent = refused.size ? "Not saved" : wrong ? "Saved, but needs fixing" : "Saved";
}

function flush() {
  clearTimeout(timer);
  return (sending = sending.then(drain));
}

editor.addEventListener("input", ({ target }) => {
  const setting = target.closest(".setting");
  if (!setting) return;
  unsaved.add(setting);
  status.textContent = "Saving…";
  clearTimeout(timer);
  timer = setTimeout(flush, target.matches("select, [type=checkbox]") ? 0 : PAUSE);
});

// Leaving by one of the page's own links or forms first saves what was just typed.
async function leave(event, go) {
  if (isSettled()) return;
  event.preventDefault();
  await flush();
  if (isSettled()) go();
  else reveal([...refused.keys(), ...unsaved][0]);
}
for (const link of document.querySelectorAll(".admin-top a, #editor a")) {
  link.addEventListener("click", (event) => leave(event, () => location.assign(link.href)));
}
editor.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
  else leave(event, () => event.target.submit());
});
addEventListener("beforeunload", (event) => isSettled() || event.preventDefault());
