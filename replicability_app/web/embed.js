// The plain host: a stage that is the whole page.
import { Stage } from "./shell/stage.js";
import { frameStore, windowPlace } from "./transport/places.js";
import { ServerTransport } from "./transport/server.js";

for (const parent of document.querySelectorAll("[data-embed]")) {
  const { page, classroom } = JSON.parse(parent.querySelector("script")?.textContent ?? "");
  const stage = new Stage(parent, page, {
    transport: new ServerTransport(page.scene),
    store: frameStore(),
    place: windowPlace(location, classroom, (name) => name || "start"),
    classroom,
    keys: window,
  });
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => stage.setTheme(dark.matches);
  dark.addEventListener("change", follow);
  follow();
}
