// What every inbox page keeps current by itself: times, the tab's title, news of arrivals.
const inbox = document.getElementById("inbox");
const title = document.title;
const clockError = Date.now() - Date.parse(inbox.dataset.now);
const timeOfDay = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const dayAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const formats = {
  clock: (at) => (at.toDateString() === new Date().toDateString() ? timeOfDay : dayAndTime).format(at),
  since(at) {
    const minutes = Math.floor((Date.now() - clockError - at) / 60_000);
    if (minutes < 1) return "<1 min";
    if (minutes < 60) return `${minutes} min`;
    if (minutes < 1440) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
    return `${Math.floor(minutes / 1440)} d`;
  },
};

function writeTimes() {
  for (const time of inbox.querySelectorAll("time")) {
    const text = formats[time.dataset.as](new Date(time.dateTime));
    if (time.textContent !== text) time.textContent = text;
  }
}

let known;
function countWaiting() {
  const waiting = [...inbox.querySelectorAll("#group-waiting .row")];
  const arrived = waiting.filter((row) => known && !known.has(row.id));
  known = new Set(waiting.map((row) => row.id));
  document.title = waiting.length ? `(${waiting.length}) ${title}` : title;
  if (arrived.length) {
    const names = arrived.map((row) => row.querySelector(".who").textContent);
    document.getElementById("news").textContent = `Now waiting: ${names.join(", ")}`;
  }
}

// An update may move the focused row to another group, or remove the button that was pressed.
let focused;
inbox.addEventListener("htmx:before:swap", () => (focused = document.activeElement));
inbox.addEventListener("inbox:updated", () => {
  if (!focused || focused.isConnected) return;
  const moved = document.getElementById(focused.id);
  if (moved) moved.focus({ preventScroll: true });
  else inbox.dispatchEvent(new Event("inbox:focus-lost"));
});

for (const refresh of [writeTimes, countWaiting]) {
  refresh();
  inbox.addEventListener("inbox:updated", refresh);
}
setInterval(writeTimes, 10_000);
document.addEventListener("visibilitychange", writeTimes);
// Drafts are kept there, and the next person at this browser should not find them.
document.getElementById("sign-out").addEventListener("submit", () => sessionStorage.clear());
inbox.querySelector(".row[aria-current]")?.scrollIntoView({ block: "nearest" });
