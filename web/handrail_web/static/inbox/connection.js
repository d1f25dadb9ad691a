// Keeps the socket up, resumes it by sequence number, and passes its frames on as inbox:* events.
const SIGNED_OUT = 4401;
const ACCESS_CHANGED = 4403;
const PATIENCE = 5000;
const PREFIX = new URL("../..", import.meta.url).pathname.slice(0, -1);

const inbox = document.getElementById("inbox");
const offline = document.getElementById("offline");
const tell = (name, detail) => inbox.dispatchEvent(new CustomEvent(`inbox:${name}`, { detail }));
let connection, silence;

inbox.addEventListener("htmx:ws:before:connection", ({ detail }) => {
  if (connection) return;
  connection = detail.connection;
  connection.config.protocols = ["handrail-inbox", inbox.dataset.csrf];
  // A getter, because frames can still arrive between planning a reconnection and making it.
  const { url } = connection;
  Object.defineProperty(connection, "url", { get: () => `${url}${url.includes("?") ? "&" : "?"}after=${inbox.dataset.seq}` });
});

inbox.addEventListener("htmx:ws:after:connection", () => {
  offline.hidden = true;
  inbox.dataset.live = "yes";
  tell("connected");
});

inbox.addEventListener("htmx:ws:close", ({ detail: { code } }) => {
  stopExpecting();
  inbox.dataset.live = "no";
  if (code === SIGNED_OUT) {
    const next = location.pathname.slice(PREFIX.length) + location.search;
    location.replace(`${PREFIX}/inbox/sign-in?${new URLSearchParams({ next })}`);
  } else if (code === ACCESS_CHANGED) {
    location.reload();
  } else if (connection.config.reconnectCodes.includes(code)) {
    offline.hidden = false;
  } else if (code !== 1000) {
    document.getElementById("stale").hidden = false;
  }
});

inbox.addEventListener("htmx:ws:after:message:incoming", ({ detail }) => {
  stopExpecting();
  const frame = JSON.parse(detail.message.data);
  if (frame.seq) inbox.dataset.seq = frame.seq;
  tell("content" in frame ? "updated" : "answered", frame);
});

// A socket that died while the device slept still looks open. Only silence gives it away.
function expectAnswer() {
  silence ??= setTimeout(() => {
    connection.socket.dispatchEvent(new CloseEvent("close", { code: 1006 }));
  }, PATIENCE);
}

function stopExpecting() {
  clearTimeout(silence);
  silence = undefined;
}

function send(frame) {
  if (connection?.socket?.readyState !== WebSocket.OPEN) return;
  connection.socket.send(JSON.stringify(frame));
  expectAnswer();
}

const ping = () => send({ action: "ping", client_id: "ping" });

inbox.addEventListener("inbox:send", ({ detail }) => send(detail));
document.addEventListener("visibilitychange", ping);
addEventListener("online", ping);
setInterval(ping, 30_000);
// htmx closes the socket on leaving, so a page that the back button restores is stale.
addEventListener("pageshow", (event) => event.persisted && location.reload());
