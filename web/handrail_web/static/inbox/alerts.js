// Announces what needs attention: by sound, in the tab's title, and as a notification.
// It runs on the socket's frames and uses no timer, which a hidden tab would slow down.
const byId = (id) => document.getElementById(id);
const [inbox, sound, notifications] = ["inbox", "want-sound", "want-notifications"].map(byId);
const title = document.title;
const storageKey = `handrail ${inbox.dataset.staff} alerts`;
const elsewhere = () => document.hidden || !document.hasFocus();
let known, headline, audio;

function chime() {
  audio ??= new AudioContext();
  if (audio.state === "suspended" && navigator.userActivation?.hasBeenActive === false) {
    byId("muted").hidden = false;
    return;
  }
  audio.resume();
  for (const [pitch, delay] of [[660, 0], [880, 0.14]]) {
    const at = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { frequency: pitch });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, at).exponentialRampToValueAtTime(0.001, at + 0.45);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.45);
  }
}

function notify({ id, dataset }) {
  // The tag makes one notification of those from several tabs.
  const shown = new Notification(dataset.title, { body: dataset.body, tag: id, silent: true });
  shown.addEventListener("click", () => {
    focus();
    location.assign(dataset.href);
  });
}

function announce() {
  const alerts = [...byId("alerts").querySelectorAll("li")];
  const fresh = alerts.filter((alert) => known && !known.includes(alert.id));
  known = alerts.map((alert) => alert.id);
  try {
    sessionStorage.setItem(storageKey, JSON.stringify(known));
  } catch {
    // Then only what comes between two pages goes unannounced.
  }
  if (fresh.length && elsewhere()) headline = fresh[0];
  if (!elsewhere() || !known.includes(headline?.id)) headline = undefined;
  const { due } = byId("alerts").firstElementChild.dataset;
  document.title = (due > 0 ? `(${due}) ` : "") + (headline?.dataset.title ?? title);
  if (!fresh.length) return;
  byId("news").textContent = fresh.slice(0, 3).map((alert) => alert.dataset.title).join(". ");
  if (sound.checked) chime();
  if (notifications.checked && elsewhere()) fresh.slice(0, 3).forEach(notify);
}

sound.addEventListener("change", () => sound.checked && chime());
notifications.addEventListener("change", async () => {
  if (!notifications.checked) return;
  notifications.checked = (await window.Notification?.requestPermission()) === "granted";
  byId("not-permitted").hidden = notifications.checked;
});
notifications.checked &&= window.Notification?.permission === "granted";
for (const gesture of ["click", "keyup"]) addEventListener(gesture, () => (byId("muted").hidden = true));

try {
  known = JSON.parse(sessionStorage.getItem(storageKey));
} catch {
  // Storage is blocked.
}
announce();
inbox.addEventListener("inbox:updated", announce);
addEventListener("focus", announce);
document.addEventListener("visibilitychange", announce);
