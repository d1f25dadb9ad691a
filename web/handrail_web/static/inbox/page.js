// What every inbox page keeps current by itself: times, the focus, this browser's preferences.
const inbox = document.getElementById("inbox");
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

for (const box of inbox.querySelectorAll("[data-preference]")) {
  const key = `handrail ${box.id}`;
  try {
    box.checked = JSON.parse(localStorage.getItem(key)) ?? box.checked;
    box.addEventListener("change", () => localStorage.setItem(key, box.checked));
  } catch {
    // Storage is blocked, so the choice ends with the page.
  }
}

// An update may move the focused row, take it off the list, or remove the button that was pressed.
let focused;
inbox.addEventListener("htmx:before:swap", () => (focused = document.activeElement));
inbox.addEventListener("inbox:updated", () => {
  if (!focused || focused.isConnected) return;
  const moved = document.getElementById(focused.id);
  if (moved) moved.focus({ preventScroll: true });
  else if (focused.matches(".row")) inbox.querySelector(".row, #views a").focus();
  else inbox.dispatchEvent(new CustomEvent("inbox:focus-lost", { detail: focused }));
  focused = undefined;
});

writeTimes();
inbox.addEventListener("inbox:updated", writeTimes);
setInterval(writeTimes, 10_000);
document.addEventListener("visibilitychange", writeTimes);
// Drafts are kept there, and the next person at this browser should not find them.
document.getElementById("sign-out").addEventListener("submit", () => sessionStorage.clear());
inbox.querySelector(".row[aria-current]")?.scrollIntoView({ block: "nearest" });
