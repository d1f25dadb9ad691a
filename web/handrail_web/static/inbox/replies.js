// Offers saved replies when a word in the reply box starts with a slash.
const [reply, picker, list, hint] =
  ["reply", "picker", "saved", "picker-hint"].map((id) => document.getElementById(id));
const OFFERED = 6;
let saved, loading, offered = [], chosen = 0, dismissed = false;

const typed = () => reply.value.slice(0, reply.selectionStart).match(/(?<=^|\s)\/[\p{L}\p{N}_-]*$/u);

function close() {
  picker.hidden = true;
  saved = loading = undefined;
  reply.removeAttribute("aria-activedescendant");
}

async function load() {
  try {
    saved = await (await fetch(reply.dataset.replies)).json();
    offer();
  } catch {
    hint.textContent = "The saved replies could not be loaded. Esc closes this.";
  }
}

function offer() {
  const word = typed()?.[0].slice(1).toLowerCase();
  if (word === undefined) dismissed = false;
  if (word === undefined || dismissed) return close();
  loading ??= load();
  const rank = ([name, text]) => [name.startsWith(word), name.includes(word), text.toLowerCase().includes(word)].indexOf(true);
  offered = (saved ?? []).filter((each) => rank(each) >= 0).sort((a, b) => rank(a) - rank(b)).slice(0, OFFERED);
  list.replaceChildren(...offered.map(([name, text], index) => {
    const option = Object.assign(document.createElement("li"), { id: `saved-${index}`, role: "option" });
    option.append(Object.assign(document.createElement("strong"), { textContent: `/${name}` }), ` ${text}`);
    option.addEventListener("click", () => insert(text));
    return option;
  }));
  list.hidden = !offered.length;
  picker.hidden = false;
  if (!saved) hint.textContent = "Loading…";
  else if (offered.length) hint.textContent = "Enter inserts it, and Esc closes this.";
  else hint.textContent = `${saved.length ? "No saved reply matches." : "Add saved replies from the menu under your name."} Esc closes this.`;
  choose(0);
}

function choose(index) {
  if (!offered.length) return reply.removeAttribute("aria-activedescendant");
  chosen = (index + offered.length) % offered.length;
  [...list.children].forEach((option, at) => (option.ariaSelected = at === chosen));
  reply.setAttribute("aria-activedescendant", `saved-${chosen}`);
}

function insert(text) {
  reply.setRangeText(text, typed()?.index ?? reply.selectionStart, reply.selectionStart, "end");
  close();
  reply.dispatchEvent(new Event("inbox:inserted"));
}

reply.addEventListener("input", offer);
reply.addEventListener("blur", close);
picker.addEventListener("mousedown", (event) => event.preventDefault());
reply.addEventListener("keydown", (event) => {
  if (picker.hidden || event.isComposing || event.shiftKey) return;
  const respond = {
    ArrowDown: () => choose(chosen + 1),
    ArrowUp: () => choose(chosen - 1),
    Enter: () => offered.length && insert(offered[chosen][1]),
    Escape() {
      dismissed = true;
      close();
    },
  }[event.key];
  if (!respond) return;
  event.preventDefault();
  respond();
});
