// The plain host: a stage that is the whole page.
import { excerptOf, followSystemTheme } from "./stage/plain.js";
import { Stage } from "./stage/stage.js";
import { browserInbox, browserStore, frameStore, windowPlace } from "./transport/places.js";
import { ServerTransport } from "./transport/server.js";

for (const parent of document.querySelectorAll("[data-embed]")) {
  const { page, sharing } = JSON.parse(parent.querySelector("script")?.textContent ?? "");
  const excerpt = excerptOf(location.search);
  const stage = new Stage(parent, page, {
    transport: new ServerTransport(page.scene, sharing),
    store: page.persistent ? browserStore(page.scene, true) : frameStore(),
    inbox: browserInbox(),
    place: windowPlace(
      location,
      page.scene,
      { ...sharing, root: new URL("..", location.href).pathname },
      (name) => name || "start",
    ),
    keys: excerpt ? undefined : window,
    excerpt,
  });
  followSystemTheme(stage);
}
