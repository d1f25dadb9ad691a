// The chat page. htmx keeps the socket and swaps the server's HTML in; this sends, and resends.
const [chat, log, scroller, box, latest, refusal, connection, outboxList] =
  ["chat", "log", "scroller", "message", "latest", "refusal", "connection", "outbox"]
    .map((id) => document.getElementById(id));
const ANSWER_WITHIN = 10_000;
const hasMouse = matchMedia("(pointer: fine)").matches;

const outbox = new Map(); // By client id: messages that the log does not show yet.
let unanswered = []; // Client ids sent on this socket, which the server answers in order.
let token, shop, socket, watchdog;
let seen = 0;
let following = true;

htmx.config.ws = {
  reconnectMaxDelay: 5000,
  reconnectCodes: [1000, 1001, 1005, 1006, 1009, 1011, 1012, 1013, 1014],
};

// The shop's page

addEventListener("message", ({ source, origin, data, ports }) => {
  // A page opened from disk calls itself file://, and its messages say null.
  const expected = chat.dataset.shopOrigin.replace(/^file:.*/, "null");
  if (token || source !== parent || origin !== expected || !data?.token) return;
  [token, shop] = [data.token, ports[0]];
  shop.onmessage = opened;
  for (const control of box.form.elements) control.disabled = false;
  shop.postMessage("ready");
  htmx.process(chat); // htmx starts on a timer, which may not have run yet.
  htmx.trigger(chat, "introduced");
});
if (parent === window) connection.textContent = "Open this chat from the store’s website.";

document.getElementById("close").addEventListener("click", () => shop?.postMessage("close"));
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.isComposing) shop?.postMessage("close");
});

// The shop's message and the frame's focus arrive in either order, and both before it is drawn.
function opened() {
  requestAnimationFrame(() => {
    follow();
    if (document.activeElement === document.body) takeFocus(hasMouse);
  });
}
addEventListener("focus", opened);

// On a touch screen, focusing the box would raise the keyboard over the answer.
function takeFocus(inBox) {
  (inBox ? box : log).focus({ preventScroll: true });
}

// The socket

chat.addEventListener("htmx:ws:after:connection", ({ detail }) => {
  socket = detail.connection.socket;
  connection.textContent = "";
  unanswered = [];
  socket.send(JSON.stringify({ kind: "hello", token, seen }));
  for (const { frame } of outbox.values()) transmit(frame);
});

chat.addEventListener("htmx:ws:close", () => {
  clearTimeout(watchdog);
  connection.textContent = "Reconnecting… Your messages will be sent when we’re back.";
});

chat.addEventListener("htmx:ws:after:message:incoming", ({ detail }) => {
  const frame = JSON.parse(detail.message.data);
  if (frame.content) return updated(frame);
  const clientId = unanswered.shift();
  awaitAnswer();
  if (frame.refused) refused(clientId, frame.refused);
});

function transmit(frame) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  socket.send(JSON.stringify(frame));
  if (unanswered.push(frame.client_id) === 1) awaitAnswer();
}

// A socket can die without closing. Silence after a message counts as a close, so htmx reconnects.
function awaitAnswer() {
  clearTimeout(watchdog);
  if (!unanswered.length) return;
  const giveUp = () => socket.dispatchEvent(new CloseEvent("close", { code: 1006 }));
  watchdog = setTimeout(giveUp, ANSWER_WITHIN);
}

function updated({ seq, question }) {
  seen = seq;
  for (const clientId of outbox.keys()) {
    if (log.querySelector(`[data-client-id="${clientId}"]`)) forget(clientId);
  }
  for (const stale of log.querySelectorAll(`[data-question]:not([data-question="${question}"])`)) {
    if (stale.contains(document.activeElement)) takeFocus(hasMouse);
    stale.remove();
  }
  follow();
}

function refused(clientId, why) {
  const frame = outbox.get(clientId)?.frame;
  if (frame && !frame.press) box.value = [frame.text, box.value].filter(Boolean).join("\n");
  forget(clientId);
  refusal.textContent = why;
  fitBox();
}

function forget(clientId) {
  outbox.get(clientId)?.bubble.remove();
  outbox.delete(clientId);
  chat.classList.toggle("sending", outbox.size > 0);
}

// Sending

function send(text, press, filled) {
  const clientId = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const frame = { kind: "message", text, press, filled, seen, client_id: clientId };
  const bubble = document.createElement("p");
  Object.assign(bubble, { className: "bubble own", dir: "auto", textContent: text });
  outbox.set(clientId, { frame, bubble });
  outboxList.append(bubble);
  chat.classList.add("sending");
  refusal.textContent = "";
  following = true;
  follow();
  transmit(frame);
}

box.form.addEventListener("submit", (event) => {
  event.preventDefault();
  box.focus();
  const text = box.value.trim();
  const [length, limit] = [[...text].length, Number(chat.dataset.messageLimit)];
  if (length > limit) {
    const [has, most] = [length, limit].map((count) => count.toLocaleString("en"));
    refusal.textContent = `That is ${has} characters, and the limit is ${most}. Please shorten it.`;
  } else if (text) {
    box.value = "";
    fitBox();
    send(text);
  }
});

box.addEventListener("keydown", (event) => {
  // Safari ends a composition before the Enter that confirms it, which then has key code 229.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  box.form.requestSubmit();
});

log.addEventListener("click", ({ target, detail: clicks }) => {
  const button = target.closest(".choices button");
  // The second half of a double click could land on the next question's button.
  if (button && clicks < 2) answerWith(button);
});

log.addEventListener("submit", (event) => {
  event.preventDefault();
  const inputs = [...event.target.querySelectorAll("input")];
  const filled = Object.fromEntries(inputs.map((input) => [input.dataset.name, input.value]));
  answerWith(event.target.querySelector("button"), filled);
});

function answerWith(button, filled) {
  if (outbox.size) return;
  takeFocus(hasMouse);
  const question = Number(button.parentNode.dataset.question);
  send(button.textContent, { question, value: button.value }, filled);
}

// Layout

function fitBox() {
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight}px`;
}
box.addEventListener("input", fitBox);

function follow() {
  if (following) scroller.scrollTop = scroller.scrollHeight;
  latest.hidden = following;
}

// Only scrolling up stops the following: new content also moves the end away.
let lastTop = 0;
scroller.addEventListener("scroll", () => {
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  if (scrollHeight - scrollTop - clientHeight < 24) following = true;
  else if (scrollTop < lastTop) following = false;
  lastTop = scrollTop;
  latest.hidden = following;
});
latest.addEventListener("click", () => {
  following = true;
  follow();
  takeFocus(hasMouse);
});
// A keyboard raised for a form must not scroll its field away.
new ResizeObserver(() => document.activeElement.matches("input") || follow()).observe(scroller);
