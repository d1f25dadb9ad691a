{# Every page of a shop loads this, so it is small, and idle until its button is pressed. #}
(() => {
  const store = {{ store.id|tojson }};
  const desk = new URL(document.currentScript.src).origin;
  const key = `handrail:${desk}/${store}`;
  const styles = `
    :host { all: initial !important; }
    button, iframe { position: fixed; z-index: 2147483000; right: 20px; border: 0; }
    button {
      bottom: 20px; display: grid; place-items: center; width: 56px; height: 56px; padding: 0;
      border-radius: 50%; background: {{ colours.accent }}; color: {{ colours.on_accent }};
      box-shadow: 0 0 0 1px #fff3, 0 6px 20px #0004; cursor: pointer;
    }
    button:hover { filter: brightness(1.1); }
    button:focus-visible { outline: 2px solid #000; outline-offset: 2px; box-shadow: 0 0 0 6px #fff; }
    svg { width: 26px; fill: none; stroke: currentColor; stroke-width: 2; stroke-linecap: round; stroke-linejoin: round; }
    iframe {
      bottom: 88px; width: 390px; height: min(700px, 100% - 108px); border-radius: 18px;
      color-scheme: light dark; background: Canvas; box-shadow: 0 0 0 1px #8883, 0 16px 48px #0004;
    }
    @media (max-width: 520px), (max-height: 480px) {
      iframe { top: var(--top, 0); right: 0; width: 100%; height: var(--height, 100%); border-radius: 0; }
      button { z-index: 2147483001; }
      button.ready[aria-expanded=true] { visibility: hidden; }
    }
    @media print { button, iframe { display: none; } }`;
  const host = document.createElement("handrail-chat");
  const root = host.attachShadow({ mode: "open" });
  const launcher = document.createElement("button");
  const [svg, icon] = ["svg", "path"].map((name) => document.createElementNS("http://www.w3.org/2000/svg", name));
  let frame, port, token, isOpen;

  function customerToken() {
    token ??= Array.from(crypto.getRandomValues(new Uint8Array(24)), (byte) => byte.toString(16).padStart(2, 0)).join("");
    try {
      const kept = localStorage.getItem(key);
      if (/^[0-9a-f]{48}$/.test(kept)) token = kept;
      else localStorage.setItem(key, token);
    } catch {
      {# Storage is blocked: the token lasts as long as the page. #}
    }
    return token;
  }

  {# The token goes only to the desk's origin. All later talk uses the private port sent with it. #}
  function introduce() {
    const channel = new MessageChannel();
    port = channel.port1;
    port.onmessage = ({ data }) => {
      if (data === "close") show(false);
      if (data === "ready") {
        launcher.className = "ready";
        if (isOpen) show(true);
      }
    };
    frame.contentWindow.postMessage({ token: customerToken() }, desk, [channel.port2]);
  }

  function load() {
    frame?.remove();
    frame = document.createElement("iframe");
    frame.title = {{ ("Chat with " ~ store.settings.name)|tojson }};
    frame.src = `${desk}/chat/${store}?origin=${encodeURIComponent(location.origin)}`;
    frame.onload = introduce;
    root.append(frame);
  }

  {# A phone's keyboard covers the page without resizing it. #}
  function fit() {
    frame?.style.setProperty("--height", `${visualViewport.height}px`);
    frame?.style.setProperty("--top", `${visualViewport.offsetTop}px`);
  }

  function show(open) {
    isOpen = open;
    launcher.setAttribute("aria-expanded", open);
    icon.setAttribute("d", open ? "m6 9 6 6 6-6" : "M7 4h10a4 4 0 0 1 4 4v5a4 4 0 0 1-4 4h-5l-5 4v-4a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4ZM8 9h8M8 12.5h5");
    if (!frame) return;
    frame.hidden = !open;
    fit();
    (open ? frame : launcher).focus();
    if (open) port?.postMessage("opened");
  }

  function mount() {
    if (!document.querySelector("handrail-chat")) document.body.append(host);
  }

  {# A constructed sheet needs no exception in the shop's content security policy. #}
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  root.adoptedStyleSheets = [sheet];
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", true);
  svg.append(icon);
  launcher.append(svg);
  launcher.setAttribute("aria-label", "Chat with us");
  launcher.onclick = () => {
    if (!isOpen && !launcher.className) load();
    show(!isOpen);
  };
  root.append(launcher);
  show(false);
  for (const change of ["resize", "scroll"]) visualViewport.addEventListener(change, fit);
  if (document.body) mount();
  else document.addEventListener("DOMContentLoaded", mount);
})();
