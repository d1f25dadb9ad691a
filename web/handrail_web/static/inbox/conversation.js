// The open conversation: replies until they are stored, actions, scrolling and focus.
const byId = (id) => document.getElementById(id);
const [inbox, transcript, composer, reply, refusal, newer] =
  ["inbox", "transcript", "composer", "reply", "refusal", "newer"].map(byId);
const storageKey = `handrail ${inbox.dataset.staff} ${location.pathname}`;

/** Replies that are not in the transcript yet, by client id. */
const unsent = new Map();
/** The claim, hand back or resolve that awaits its answer. */
let acting;
let following = true;

function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    // Storage is blocked. Replies still work, but drafts end with the page.
  }
}

function remember() {
  const kept = JSON.stringify({ draft: reply.value, unsent: [...unsent] });
  withStorage((storage) => storage.setItem(storageKey, kept));
}

function showUnsent() {
  for (const id of unsent.keys()) {
    if (transcript.querySelector(`[data-client-id="${id}"]`)) unsent.delete(id);
  }
  byId("unsent").replaceChildren(...[...unsent.values()].map((text) => {
    const line = byId("unsent-line").content.cloneNode(true);
    line.querySelector(".bubble").textContent = text;
    return line;
  }));
  remember();
}

function scrollToEnd() {
  transcript.scrollTop = transcript.scrollHeight;
  following = newer.hidden = true;
}

function newId() {
  // Not randomUUID, which is missing on plain HTTP.
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

composer.addEventListener("submit", (event) => {
  const over = [...reply.value.trim()].length - reply.dataset.limit;
  refusal.textContent = over > 0
    ? `A reply can have ${reply.dataset.limit} characters. Shorten this one by ${over}.`
    : "";
  if (over > 0 || !reply.value.trim()) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  reply.focus();
});

inbox.addEventListener("htmx:ws:before:message:outgoing", (event) => {
  const { values } = event.detail.message;
  values.client_id = newId();
  if (values.action === "reply") {
    values.text = reply.value.trim().toWellFormed();
    if (!values.text) return event.preventDefault();
    unsent.set(values.client_id, values.text);
    reply.value = "";
    showUnsent();
    scrollToEnd();
    // Without a socket it waits in `unsent`, which unlike htmx's queue outlives the page.
    if (inbox.dataset.live !== "yes") event.preventDefault();
  } else if (acting) {
    event.preventDefault();
  } else if (inbox.dataset.live === "no") {
    refusal.textContent = "The inbox was not connected, so nothing was done. Please try again.";
    event.preventDefault();
  } else {
    refusal.textContent = "";
    acting = values;
  }
});

inbox.addEventListener("htmx:ws:close", () => (acting = undefined));

inbox.addEventListener("inbox:connected", ({ detail: send }) => {
  for (const [client_id, text] of unsent) send({ action: "reply", client_id, text });
});

inbox.addEventListener("inbox:answered", ({ detail: { answers, refused } }) => {
  if (acting?.client_id === answers) acting = undefined;
  if (!refused) return;
  refusal.textContent = refused;
  if (unsent.has(answers)) {
    reply.value = [reply.value, unsent.get(answers)].filter(Boolean).join("\n");
    unsent.delete(answers);
    showUnsent();
  }
});

let lastLine = byId("lines").lastElementChild;
inbox.addEventListener("inbox:updated", () => {
  showUnsent();
  if (following) scrollToEnd();
  else if (byId("lines").lastElementChild !== lastLine) newer.hidden = false;
  lastLine = byId("lines").lastElementChild;
});

inbox.addEventListener("inbox:focus-lost", () => {
  byId(byId("state-mine") ? "reply" : "customer").focus();
});

// The second half of a double click would land on whatever took the first button's place.
inbox.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("#actions, #next-step")) event.stopPropagation();
}, { capture: true });

reply.addEventListener("input", remember);
reply.addEventListener("keydown", (event) => {
  // Safari ends a composition before the Enter that confirms it, and marks that key as 229.
  const composing = event.isComposing || event.keyCode === 229;
  if (event.key !== "Enter" || event.shiftKey || composing) return;
  event.preventDefault();
  composer.requestSubmit();
});

transcript.addEventListener("scroll", () => {
  following = transcript.scrollHeight - transcript.scrollTop - transcript.clientHeight < 48;
  if (following) newer.hidden = true;
});
new ResizeObserver(() => following && scrollToEnd()).observe(transcript);
newer.addEventListener("click", () => {
  scrollToEnd();
  transcript.focus();
});

const showSummary = (shown) => byId("show-summary").setAttribute("aria-expanded", shown);
byId("show-summary").addEventListener("click", ({ currentTarget }) => {
  showSummary(currentTarget.getAttribute("aria-expanded") === "false");
});
byId("summary").addEventListener("click", ({ target }) => {
  if (!target.closest("a")) return;
  following = false;
  showSummary(false);
});

const kept = withStorage((storage) => JSON.parse(storage.getItem(storageKey)));
reply.value ||= kept?.draft ?? "";
for (const [id, text] of kept?.unsent ?? []) unsent.set(id, text);
showUnsent();
scrollToEnd();
