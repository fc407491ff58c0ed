// The plain host: a stage that is the whole page.
import { Stage } from "./shell/stage.js";
import { browserInbox, browserStore, frameStore, windowPlace } from "./transport/places.js";
import { ServerTransport } from "./transport/server.js";

for (const parent of document.querySelectorAll("[data-embed]")) {
  const { page, classroom } = JSON.parse(parent.querySelector("script")?.textContent ?? "");
  const stage = new Stage(parent, page, {
    transport: new ServerTransport(page.scene),
    store: page.lasting ? browserStore(page.scene, true) : frameStore(),
    inbox: browserInbox,
    place: windowPlace(location, classroom, (name) => name || "start"),
    classroom,
    keys: window,
  });
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => stage.setTheme(dark.matches);
  dark.addEventListener("change", follow);
  follow();
}
