// htmx keeps the socket and swaps the server's HTML in. This says hello and matches up answers.
import { host } from "./host.js";

export const ANSWER_WITHIN = 10_000;
const PING_EVERY = 25_000;
const [chat, banner] = ["chat", "connection"].map((id) => document.getElementById(id));

export const desk = Object.assign(new EventTarget(), { seen: 0, status: "new" });
let connection, greeted, watchdog;
let unanswered = []; // What to call with each answer. The server answers in order.

// Says whether the frame left. `answered` gets the refusal, if any, unless the socket is lost first.
export function ask(frame, answered = () => {}) {
  if (greeted?.readyState !== WebSocket.OPEN) return false;
  greeted.send(JSON.stringify(frame));
  if (unanswered.push(answered) === 1) watch(true);
  return true;
}

// A socket can die, or hang in opening, without closing. Silence counts as a close, so htmx reconnects.
function watch(expecting) {
  clearTimeout(watchdog);
  const giveUp = () => connection.socket.dispatchEvent(new CloseEvent("close", { code: 1006 }));
  if (expecting) watchdog = setTimeout(giveUp, ANSWER_WITHIN);
}

export function connect() {
  htmx.config.ws = {
    pauseOnBackground: false,
    reconnectMaxDelay: 5000,
    reconnectCodes: [1000, 1001, 1005, 1006, 1009, 1011, 1012, 1013, 1014],
  };
  htmx.process(chat); // htmx starts on a timer, which may have run before its extension, or not yet.
  htmx.trigger(chat, "introduced");
}

chat.addEventListener("htmx:ws:before:connection", ({ detail }) => {
  connection = detail.connection;
  watch(true);
});

chat.addEventListener("htmx:ws:after:connection", async () => {
  const { socket } = connection;
  await connection.receiving; // The last socket's updates may still be going in, and `seen` counts them.
  if (socket.readyState !== WebSocket.OPEN) return;
  const { token, visitor } = host.kept;
  socket.send(JSON.stringify({ kind: "hello", token, visitor, user: host.user, seen: desk.seen }));
  [greeted, unanswered] = [socket, []];
  watch(true);
  banner.textContent = "";
  // What the page says goes ahead of any message that is waiting.
  for (const news of ["greeted", "connected"]) desk.dispatchEvent(new Event(news));
});

chat.addEventListener("htmx:ws:close", ({ detail }) => {
  greeted = null;
  watch(false);
  if (detail.code !== 1008) banner.textContent = "Reconnecting… Your messages will be sent when we’re back.";
});

chat.addEventListener("htmx:ws:after:message:incoming", ({ detail }) => {
  const frame = JSON.parse(detail.message.data);
  if (frame.turned_away) {
    desk.dispatchEvent(new CustomEvent("turned-away", { detail: frame.turned_away }));
  } else if ("content" in frame) {
    Object.assign(desk, { seen: frame.seq, question: frame.question, status: frame.status });
    if (greeted && !unanswered.length) watch(false);
    desk.dispatchEvent(new Event("updated"));
  } else {
    const answered = unanswered.shift();
    if (greeted) watch(unanswered.length);
    answered?.(frame.refused);
  }
});

const ping = () => ask({ kind: "ping" });
setInterval(ping, PING_EVERY);
document.addEventListener("visibilitychange", ping);
for (const change of ["online", "offline"]) addEventListener(change, ping);
