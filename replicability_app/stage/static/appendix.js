// The part below "The mathematics": its formulas with the current numbers, and code that gives them.
import { el, setText } from "./dom.js";

const listeners = new Set();
let latest = null;

export function announce(scene, frame) {
  latest = { scene, frame };
  listeners.forEach((listener) => listener());
}

export function mount(host, page) {
  const worked = el("div", { class: "rx-worked" });
  const code = el("code");
  const listing = el("pre", { tabindex: 0, role: "group", "aria-label": "Python code" }, code);
  const details = el("details", {}, el("summary", {}, "Python that reproduces these numbers"), listing);
  const node = el("div", { class: "rx rx-appendix" }, el("h3", {}, "With the current numbers"), worked, details);
  host.append(node);

  function refresh() {
    if (latest?.scene !== page.scene) return;
    setText(worked, latest.frame.worked.join("\n"));
    setText(code, latest.frame.code);
  }
  listeners.add(refresh);
  return {
    refresh,
    close() {
      listeners.delete(refresh);
      node.remove();
    },
  };
}
