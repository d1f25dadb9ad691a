// Whatever holds the chat's token and memory: the shop's page, or this tab after a mailed link.
const { dataset } = document.getElementById("chat");

export const address = dataset.address;
export const mailed = "mailed" in dataset;
export const host = Object.assign(new EventTarget(), { kept: {}, isOpen: false });
export const credentials = () => ({ Authorization: `Bearer ${host.kept.token}`, "X-Visitor": host.kept.visitor ?? "", "X-User-Token": host.user ?? "" });

let port;
export const tell = (news) => port?.postMessage(news);

// Remembers values across pages and tabs. An undefined one is forgotten.
export function keep(values) {
  Object.assign(host.kept, values);
  if (mailed) withTabStorage((storage) => storage.setItem(address, JSON.stringify(host.kept)));
  else tell({ keep: values });
}

function withTabStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // Storage is blocked, so the chat lasts as long as the page.
  }
}

function changed(state) {
  const first = !host.kept.token;
  Object.assign(host, state);
  if (first) host.dispatchEvent(new Event("introduced"));
  host.dispatchEvent(new Event("changed"));
}

export function meetHost() {
  if (mailed) return followLink();
  const allowed = [origin, ...dataset.origins.split(" ")];
  addEventListener("message", (event) => {
    if (port || event.source !== parent || !allowed.includes(event.origin) || event.data !== "handrail") return;
    [port] = event.ports;
    port.onmessage = ({ data }) => changed(data);
    tell({});
  });
}

// The token leaves the address bar at once, so that it is not shared along with the page.
function followLink() {
  const token = `link:${location.hash.slice(1)}`;
  const earlier = location.hash ? null : withTabStorage((storage) => JSON.parse(storage.getItem(address)));
  history.replaceState(null, "", location.pathname);
  addEventListener("hashchange", () => location.reload());
  changed({ kept: earlier ?? { token }, isOpen: true });
  withTabStorage((storage) => storage.setItem(address, JSON.stringify(host.kept)));
}
