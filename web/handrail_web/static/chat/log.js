// The messages on show: following the latest, counting the unread, and fetching photos.
import { address, credentials, host, keep, tell } from "./host.js";
import { ask, desk } from "./socket.js";

const [log, scroller, box, latest] = ["log", "scroller", "message", "latest"].map((id) => document.getElementById(id));
const hasMouse = matchMedia("(pointer: fine)").matches;
let following = true;
let reported = 0;
let lastTop = 0;
let wasLive;

// On a touch screen, focusing the box would raise the keyboard over the answer.
export function takeFocus() {
  (hasMouse ? box : log).focus({ preventScroll: true });
}

export function follow(always = false) {
  following ||= always;
  if (following) scroller.scrollTop = scroller.scrollHeight;
  latest.hidden = following;
  noteReading();
}

function noteReading() {
  if (!desk.seen) return;
  if (host.isOpen && following && !document.hidden) {
    keep({ read: Math.max(desk.seen, host.kept.read ?? 0) });
    if (reported !== desk.seen && ask({ kind: "saw", seq: desk.seen })) reported = desk.seen;
  }
  const replies = desk.status === "new" ? [] : [...log.querySelectorAll("[data-reply]")];
  const unread = replies.filter((reply) => Number(reply.dataset.reply) > (host.kept.read ?? 0)).length;
  tell({ unread });
  // While it is live, each page of the shop keeps the chat connected behind the launcher.
  // Only a change is noted, or two tabs that are briefly out of step would contradict each other.
  const live = desk.status !== "new" && (desk.status !== "resolved" || unread > 0);
  if (live !== wasLive) keep({ live });
  wasLive = live;
}

export async function fetchAsAddress(path) {
  const response = await fetch(address + path, { headers: credentials() });
  if (!response.ok) throw new Error(response.statusText);
  return URL.createObjectURL(await response.blob());
}

// An <img> can send no token except in its address. One that fails is tried again at the next update.
function fetchPhotos() {
  for (const link of host.isOpen ? log.querySelectorAll("[data-photo]:not(.asked)") : []) {
    link.classList.add("asked");
    fetchAsAddress(`/photos/${link.dataset.photo}`).then(
      (blob) => (link.href = link.firstElementChild.src = blob),
      () => link.classList.remove("asked"),
    );
  }
}

desk.addEventListener("connected", () => (reported = 0));
desk.addEventListener("updated", () => {
  for (const stale of log.querySelectorAll(`[data-question]:not([data-question="${desk.question}"])`)) stale.remove();
  if (document.hasFocus() && document.activeElement === document.body) takeFocus();
  fetchPhotos();
  follow();
});

// The shop's message and the frame's focus arrive in either order, and both before it is drawn.
function opened() {
  fetchPhotos();
  noteReading();
  requestAnimationFrame(() => {
    follow();
    if (host.isOpen && document.hasFocus() && document.activeElement === document.body) takeFocus();
  });
}
host.addEventListener("changed", opened);
addEventListener("focus", opened);
document.addEventListener("visibilitychange", noteReading);

// Only scrolling up stops the following: new content also moves the end away.
scroller.addEventListener("scroll", () => {
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  const before = following;
  if (scrollHeight - scrollTop - clientHeight < 24) following = true;
  else if (scrollTop < lastTop) following = false;
  lastTop = scrollTop;
  latest.hidden = following;
  if (following && !before) noteReading();
});
latest.addEventListener("click", () => {
  follow(true);
  takeFocus();
});
log.addEventListener("load", () => follow(), true);
// A keyboard raised for a form must not scroll its field away.
new ResizeObserver(() => document.activeElement.matches("input") || follow()).observe(scroller);
