// Where settings last: in the URL for links and reloads, in the tab's storage across page switches.

// Browsers refuse to rewrite the address at the rate of a drag, but allow a burst of single changes.
const MIRROR_MS = 350;
const BURST = 20;

export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(`replicability:${key}`));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    sessionStorage.setItem(`replicability:${key}`, JSON.stringify(value));
  } catch {
    // Storage is off or full. The address still holds the settings.
  }
}

export class Address {
  constructor(page, opened) {
    Object.assign(this, { page, opened, due: 0 });
    this.presenting = new URLSearchParams(opened.query).get("present") === "1";
  }

  /** A link defines the whole scene. Without one, the scene is as this tab left it. */
  initial() {
    const stored = recall(this.page.scene) ?? {};
    const linked = Object.fromEntries(new URLSearchParams(this.opened.query));
    if (!this.page.linked.some((name) => name in linked)) return stored;
    for (const name of this.page.private) {
      delete linked[name];
      if (name in stored) linked[name] = stored[name];
    }
    return linked;
  }

  /** Every setting goes in, so that a new default never changes an old link. */
  link(values, origin = location.origin) {
    const shared = Object.entries(values).filter(([name]) => !this.page.private.includes(name));
    const query = new URLSearchParams([...shared, ["v", this.page.version]]);
    return `${origin}${this.opened.path}?${String(query).replaceAll("%2C", ",")}`;
  }

  mirror(values, dragging = true) {
    this.values = values;
    const wait = this.due - performance.now() - (dragging ? 0 : BURST * MIRROR_MS);
    if (wait <= 0) this.flush();
    else this.timer ??= setTimeout(() => this.flush(), MIRROR_MS);
  }

  flush() {
    clearTimeout(this.timer);
    this.timer = null;
    if (!this.values) return;
    this.due = Math.max(this.due, performance.now()) + MIRROR_MS;
    remember(this.page.scene, this.values);
    if (location.pathname !== this.opened.path) return; // another page has taken over
    try {
      const presenting = this.presenting ? "&present=1" : "";
      history.replaceState(history.state, "", this.link(this.values) + presenting);
    } catch {
      this.mirror(this.values); // refused as too frequent
    }
  }
}
