// A chat with the draft. Its moves go to the server one at a time, in order.
const SETTLE_MS = 400;
const SLOW_MS = 600;
const LEARNING = "Getting the draft ready. New examples take a few seconds to learn…";
const PHOTO = "(A photo)";
const LOST = "The preview got no answer. Check your connection, or reload the page.";

const element = (tag, className, textContent) =>
  Object.assign(document.createElement(tag), { className, textContent });

class DraftPreview extends HTMLElement {
  #chat = "";
  #earlier = [];
  #queue = Promise.resolve();
  #restartOwed = false;
  #settling;

  #part = (id) => this.shadowRoot.getElementById(id);

  #saved = () => {
    this.#restartOwed = true;
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#enqueue(), SETTLE_MS);
  };

  connectedCallback() {
    // Capturing hears the event whether or not it bubbles.
    document.addEventListener("builder:saved", this.#saved, true);
    if (this.shadowRoot) return;
    this.attachShadow({ mode: "open" }).append(this.querySelector("template").content);
    this.#listen();
    this.#restart();
  }

  disconnectedCallback() {
    document.removeEventListener("builder:saved", this.#saved, true);
    clearTimeout(this.#settling);
  }

  #listen() {
    const [log, message, composer] = ["log", "message", "composer"].map(this.#part);
    this.#part("again").onclick = () => this.#restart();
    this.#part("attach").onclick = ({ currentTarget }) => this.#say({ text: currentTarget.value }, PHOTO);
    this.#part("customer").onchange = ({ target }) => target.reportValidity() && this.#restart();
    // The editor saves on these, and must not take the preview's for its own.
    this.shadowRoot.addEventListener("input", (event) => event.stopPropagation());
    message.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      composer.requestSubmit();
    };
    composer.onsubmit = (event) => {
      event.preventDefault();
      if (message.value.trim()) this.#say({ text: message.value });
      message.value = "";
    };
    log.onclick = ({ target }) => {
      if (target.matches(".choices button")) this.#press(target);
    };
    log.onsubmit = (event) => {
      event.preventDefault();
      const fields = [...event.target.querySelectorAll("[data-name]")];
      const filled = Object.fromEntries(fields.map((field) => [field.dataset.name, field.value]));
      this.#press(event.target.querySelector("button"), filled);
    };
  }

  #press(button, filled = {}) {
    const question = Number(button.closest("[data-question]").dataset.question);
    this.#say({ text: button.textContent, press: { question, value: button.value }, filled });
    this.#part("message").focus({ preventScroll: true });
  }

  #say(move, shownAs = move.text) {
    const bubble = element("p", "bubble own", shownAs);
    this.#part("outbox").append(bubble);
    this.#part("frame").classList.add("sending");
    this.#scroll();
    this.#enqueue(move, bubble);
  }

  #restart() {
    this.#restartOwed = true;
    this.#enqueue();
  }

  #enqueue(move, bubble) {
    this.#queue = this.#queue.then(async () => {
      if (this.#restartOwed) {
        this.#restartOwed = false;
        await this.#post({}, LEARNING);
        if (move?.press) move = null; // Its question went with the old chat.
      }
      const taken = !move || (await this.#post(move, "The agent is answering…"));
      if (!taken && !move.press) this.#part("message").value ||= move.text;
      bubble?.remove();
      this.#part("frame").classList.remove("sending");
      this.#scroll();
    });
  }

  async #post(move, ifSlow) {
    const state = this.#part("state");
    const tell = (textContent, className = "") => Object.assign(state, { textContent, className });
    const slow = setTimeout(() => tell(ifSlow, "busy"), SLOW_MS);
    const customer = this.#part("customer").value || null;
    const whole = { ...move, chat: this.#chat, customer, earlier: this.#earlier };
    const body = new URLSearchParams({ csrf: this.dataset.csrf, move: JSON.stringify(whole) });
    const reply = await fetch(this.dataset.address, { method: "POST", body })
      .then((response) => response.json())
      .catch(() => ({ refused: LOST }));
    clearTimeout(slow);
    tell(reply.note ?? "");
    const fault = reply.faults ? ["This draft does not build.", ...reply.faults] : [reply.refused];
    const notices = reply.chat ? [] : [element("p", "notice bad", fault.join("\n"))];
    this.#part("faults").replaceChildren(...notices);
    if (reply.faults) {
      this.#chat = "";
      for (const id of ["log", "inspector"]) this.#part(id).replaceChildren();
    }
    if (reply.chat) {
      this.#earlier = reply.taken ? [...this.#earlier, move].slice(-reply.taken) : [];
      this.#show(reply);
    }
    return Boolean(reply.chat);
  }

  #show(reply) {
    const log = this.#part("log");
    this.#chat = reply.chat;
    if (reply.whole) log.replaceChildren();
    for (const answered of log.querySelectorAll("[data-question]")) answered.remove();
    const update = Object.assign(document.createElement("template"), { innerHTML: reply.messages });
    log.append(...(update.content.querySelector("hx-partial")?.children ?? []));
    for (const picture of log.querySelectorAll(".picture")) picture.replaceWith(element("p", "bubble own", PHOTO));
    for (const id of ["inspector", "samples"]) this.#part(id).innerHTML = reply[id];
    this.#part("name").textContent = reply.name;
    this.#part("customers").replaceChildren(...reply.customers.map((email) => new Option(email)));
    for (const colour of Object.entries(reply.colours)) this.#part("frame").style.setProperty(...colour);
  }

  #scroll() {
    const scroller = this.#part("scroller");
    scroller.scrollTop = scroller.scrollHeight;
  }
}

customElements.define("draft-preview", DraftPreview);
