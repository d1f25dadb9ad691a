// The open conversation: scrolling, focus, and the summary on a narrow screen.
const byId = (id) => document.getElementById(id);
const [inbox, transcript, newer] = ["inbox", "transcript", "newer"].map(byId);
let following = true;

function scrollToEnd() {
  transcript.scrollTop = transcript.scrollHeight;
  following = newer.hidden = true;
}

let lastBrief = [...byId("lines").querySelectorAll(".run:has(h4)")].at(-1);
let lastLine = byId("lines").lastElementChild;
inbox.addEventListener("inbox:written", () => {
  showSummary(false);
  scrollToEnd();
});
inbox.addEventListener("inbox:updated", () => {
  const brief = [...byId("lines").querySelectorAll(".run:has(h4)")].at(-1);
  const arrived = brief !== lastBrief && brief?.parentElement === byId("lines").lastElementChild;
  lastBrief = brief;
  // A long brief is read from its top.
  if (following && arrived && brief.offsetHeight > transcript.clientHeight) {
    transcript.scrollTop = brief.offsetTop - 16;
    following = false;
  } else if (following) scrollToEnd();
  else if (byId("lines").lastElementChild !== lastLine) newer.hidden = false;
  lastLine = byId("lines").lastElementChild;
});

// Whoever has just claimed it, by any means, is about to write.
let claiming = false;
inbox.addEventListener("inbox:send", ({ detail: { action } }) => {
  claiming ||= action === "claim" || action === "reopen";
});
inbox.addEventListener("inbox:answered", ({ detail }) => (claiming &&= !detail.refused));
inbox.addEventListener("inbox:updated", () => {
  if (!claiming || !byId("state-mine")) return;
  claiming = false;
  if (document.activeElement.matches("input, textarea")) return;
  byId("write-reply").checked = true;
  byId("reply").focus();
});
inbox.addEventListener("inbox:focus-lost", ({ detail: from }) => {
  if (from.id.startsWith("untag-")) byId("new-tag").focus();
  else byId(byId("state-mine") && byId("write-reply").checked ? "reply" : "customer").focus();
});

// The second half of a double click would land on whatever took the first button's place.
inbox.addEventListener("click", (event) => {
  const pressed = event.target.closest(":is(#actions, #next-step, #tags) button");
  if (event.detail > 1 && pressed) event.stopPropagation();
}, { capture: true });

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
byId("summary-pane").addEventListener("inbox:reveal", () => showSummary(byId("show-summary").offsetWidth > 0));
byId("summary-pane").addEventListener("click", ({ target }) => {
  if (!target.closest("a[href^='#']")) return;
  following = false;
  showSummary(false);
});

scrollToEnd();
