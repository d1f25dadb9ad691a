{# Every page of a shop loads this, so it is small, and idle until its button is pressed. #}
{% filter replace("  ", "") %}
(() => {
  const store = {{ store.address|tojson }};
  const { origin: desk, href: home } = new URL(".", document.currentScript.src);
  const key = `handrail:${home}${store}`;
  const complain = (why) => console.error(`Handrail: ${why}`);
  if (![desk, ...{{ store.settings.widget.origins|tojson }}].includes(origin)) {
    return complain(origin === "null" ? "open this page over http or https." : `add "${origin}" to origins under [widget] in store.toml, and restart.`);
  }
  if (window.handrail && !Array.isArray(window.handrail)) return;

  const styles = `
    :host { all: initial !important; }
    button, iframe { position: fixed; z-index: 2147483000; right: var(--handrail-right, 20px); border: 0; --bottom: var(--handrail-bottom, 20px); }
    button {
      bottom: var(--bottom); display: grid; place-items: center; width: 56px; height: 56px; padding: 0;
      border-radius: 50%; background: {{ colours.accent }}; color: {{ colours.on_accent }};
      box-shadow: 0 0 0 1px #fff3, 0 6px 20px #0004; cursor: pointer;
    }
    button:hover { filter: brightness(1.1); }
    button:focus-visible { outline: 2px solid #000; outline-offset: 2px; box-shadow: 0 0 0 6px #fff; }
    svg { width: 26px; fill: none; stroke: currentColor; stroke-width: 2; stroke-linecap: round; stroke-linejoin: round; }
    b { position: absolute; top: -4px; right: -4px; padding: 0 7px; border-radius: 20px; background: #c21; color: #fff; font: 600 12px/20px system-ui; box-shadow: 0 0 0 2px #fff; }
    iframe {
      bottom: calc(var(--bottom) + 68px); width: 390px; height: min(700px, 100% - var(--bottom) - 88px); border-radius: 18px;
      color-scheme: light dark; background: Canvas; box-shadow: 0 0 0 1px #8883, 0 16px 48px #0004;
    }
    @media (max-width: 520px), (max-height: 480px) {
      iframe { top: var(--top, 0); right: 0; width: 100%; height: var(--height, 100%); border-radius: 0; }
      button { z-index: 2147483001; }
      button.ready[aria-expanded=true] { visibility: hidden; }
    }
    @media print { button, iframe { display: none; } }`;
  const [host, launcher, badge] = ["handrail-chat", "button", "b"].map((name) => document.createElement(name));
  const [svg, icon] = ["svg", "path"].map((name) => document.createElementNS("http://www.w3.org/2000/svg", name));
  const root = host.attachShadow({ mode: "open" });
  const secret = () => crypto.getRandomValues(new Uint32Array(6)).join("-").padEnd(32, "-");
  {# `kept` is what all tabs share, and `loaded` is what it held when the frame was made. #}
  let kept = {}, loaded, frame, port, ready, unread, isOpen, context, noStorage;
  {# The shop's token is never stored. `who` is a checksum of its address, to tell people apart. #}
  let user, who, ended;

  {# Where storage is blocked or full, the chat lasts as long as the page. #}
  function stored(use) {
    try {
      if (!noStorage) return use();
    } catch (error) {
      noStorage = error.name !== "SyntaxError";
    }
  }
  function read() {
    stored(() => (kept = { ...JSON.parse(localStorage.getItem(key)) }));
    {# Storage has no lock, so another tab may write back a chat that this one has just left. #}
    if (ended && kept.visitor === ended) save({ who });
  }
  const wasOpen = () => stored(() => sessionStorage.getItem(key) === kept.visitor);
  function save(value) {
    kept = value;
    stored(() => (kept.token || kept.who ? localStorage.setItem(key, JSON.stringify(kept)) : localStorage.removeItem(key)));
  }

  function unload() {
    frame?.remove();
    port?.close();
    frame = port = ready = unread = undefined;
  }

  function load() {
    loaded = kept;
    frame = document.createElement("iframe");
    frame.title = {{ ("Chat with " ~ store.settings.name)|tojson }};
    frame.src = `${home}chat/${store}`;
    {# Only the desk's origin gets the private port, and all talk goes through that. #}
    frame.onload = () => {
      const channel = new MessageChannel();
      port = channel.port1;
      port.onmessage = ({ data }) => hear(data);
      frame.contentWindow.postMessage("handrail", desk, [channel.port2]);
      {# Focus given to a frame that is still loading does not follow it to another site. #}
      if (root.activeElement === frame) frame.contentWindow.focus();
      sync();
    };
    root.append(frame);
  }

  function hear(data) {
    read();
    if (kept.token === loaded.token) {
      ready = true;
      unread = data.unread ?? unread;
      if (data.keep) save({ ...kept, ...data.keep });
      if (data.restart) save({ who, visitor: kept.visitor, token: secret() });
      if (data.close || data.restart) return show(!data.close, true);
    }
    sync(false, true);
  }

  {# Brings this tab into line with storage, which another tab may have changed. #}
  function sync(focus, quietly) {
    read();
    {# Someone has signed in or out in another tab, so this page's token is no longer theirs. #}
    if (who && kept.who !== who) user = who = context = undefined;
    if (frame && kept.token !== loaded.token) {
      unload();
      if (kept.visitor !== loaded.visitor) isOpen = context = undefined;
    }
    if (kept.who !== who) isOpen = false;
    else if (!frame && kept.token && (isOpen || kept.live)) load();
    {% if closed %}
    launcher.style.display = kept.live || isOpen ? "" : "none";
    {% endif %}
    launcher.className = ready ? "ready" : "";
    launcher.setAttribute("aria-expanded", !!isOpen);
    badge.hidden = isOpen || !unread;
    badge.textContent = unread;
    launcher.setAttribute("aria-label", `Chat with us${badge.hidden ? "" : `, ${unread} unread`}`);
    icon.setAttribute("d", isOpen ? "m6 9 6 6 6-6" : "M7 4h10a4 4 0 0 1 4 4v5a4 4 0 0 1-4 4h-5l-5 4v-4a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4ZM8 9h8M8 12.5h5");
    if (frame) frame.hidden = !isOpen;
    fit();
    if (focus) (isOpen ? frame : launcher).focus();
    if (!quietly) port?.postMessage({ kept, isOpen, context, user });
  }

  function show(open, focus) {
    read();
    if (open && !(kept.token?.length >= 32 && kept.who === who)) save({ who, visitor: secret(), token: secret() });
    {# A frame that never answered gets another try. #}
    if (open && !isOpen && !ready) unload();
    isOpen = open;
    stored(() => (open ? sessionStorage.setItem(key, kept.visitor) : sessionStorage.removeItem(key)));
    sync(focus);
  }

  {# A phone's keyboard covers the page without resizing it. #}
  function fit() {
    frame?.style.setProperty("--height", `${visualViewport.height}px`);
    frame?.style.setProperty("--top", `${visualViewport.offsetTop}px`);
  }

  const commands = {
    open: () => show(true, true),
    close: () => show(false, root.activeElement),
    logout() {
      read();
      ended = kept.visitor ?? ended;
      save({});
      context = undefined;
      commands.close();
    },
    identify(token) {
      const before = who;
      try {
        const { email } = JSON.parse(atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/")));
        who = [...email.toLowerCase()].reduce((sum, letter) => (sum * 31 + letter.charCodeAt()) % 1e9, 0) + 1;
        user = token;
      } catch {
        if (token) complain("identify needs a JWT with an email.");
        user = who = undefined;
      }
      if (before && before !== who) context = undefined;
      read();
      if (kept.who !== who) {
        unload();
        ended = kept.visitor ?? ended;
        save({ who });
        isOpen = false;
      }
      isOpen ||= wasOpen();
      sync();
    },
    context(values) {
      const pairs = Object.entries(values ?? {}).map(([name, value]) => [name, `${value ?? ""}`]);
      if (pairs.flat().join("").length > {{ most }}) return complain("the context is over {{ most }} characters.");
      context = Object.fromEntries(pairs);
      sync();
    },
  };
  const run = ([name, value]) => (commands[name] ? commands[name](value) : complain(`no command "${name}".`));

  function start() {
    const queued = window.handrail ?? [];
    if (!Array.isArray(queued)) return;
    document.body.append(host);
    read();
    isOpen = wasOpen();
    window.handrail = { push: (...each) => each.forEach(run) };
    queued.forEach(run);
    sync();
    for (const change of ["resize", "scroll"]) visualViewport.addEventListener(change, fit);
    for (const change of ["storage", "pageshow"]) addEventListener(change, () => sync());
  }

  {# A constructed sheet needs no exception in the shop's content security policy. #}
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  root.adoptedStyleSheets = [sheet];
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", true);
  svg.append(icon);
  launcher.append(svg, badge);
  launcher.onclick = () => show(!isOpen, true);
  root.append(launcher);
  if (document.body) start();
  else document.addEventListener("DOMContentLoaded", start);
})();
{% endfilter %}
