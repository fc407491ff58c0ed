// The slides as pages, which the browser's own printing makes into a PDF.
/** @import { Pages } from "../frame.d.ts" */
/** @import { Mount } from "../stage/part.d.ts" */
import { button, el, setAttributes, setHidden, setText } from "../dom.js";
import { wordsOf } from "../sharing/formula-text.js";
import { setMacros } from "../typeset.js";
import { addPage } from "./page.js";
import { printed } from "./printing.js";

const [WIDTH, HEIGHT] = [1280, 720];

/** @type {Mount<Pages>} */
export function mount(stage) {
  /** @type {HTMLSelectElement} */
  const per = el(
    "select",
    { class: "rx-entry", "data-action": "per", onchange: () => stage.set("per", per.value) },
    ...["click", "step"].map((value) => el("option", { value }, value)),
  );
  /** @type {HTMLInputElement} */
  const answers = el("input", {
    type: "checkbox",
    "data-action": "answers",
    onchange: () => stage.set("answers", answers.checked ? "1" : "0"),
  });
  const status = el("p", { role: "status" });
  const save = button("Save as PDF", () => print(), { class: "rx-button rx-primary", "data-action": "print" });
  const list = el("div", {
    class: "rx-page-list rx-printed",
    hidden: "",
    style: `--width:${WIDTH}px; --height:${HEIGHT}px`,
  });
  const bar = el(
    "div",
    { class: "rx-page-tools" },
    button("← Back", () => stage.send(back), { "data-action": "close-pages" }),
    el("label", { class: "rx-switch" }, "A page for each", per),
    el("label", { class: "rx-switch" }, answers, "With answers"),
    status,
    save,
  );
  const node = el("div", { class: "rx-pages", "data-region": "pages", hidden: "" }, bar, list);
  const paper = el("style", {}, `@page { size: ${WIDTH}px ${HEIGHT}px; margin: 0; }`);
  stage.place("instead", node);
  const fitToWindow = new ResizeObserver(() =>
    list.style.setProperty("--zoom", String(Math.min(1, node.clientWidth / WIDTH, (0.8 * innerHeight) / HEIGHT))),
  );
  fitToWindow.observe(bar);
  const ownTitle = document.title;
  stage.signal.addEventListener("abort", () => (fitToWindow.disconnect(), close()));
  let [shown, run, back] = ["", 0, {}];

  function close() {
    if (shown) document.title = ownTitle;
    [shown, run] = ["", run + 1];
    paper.remove();
    list.replaceChildren();
  }

  /** @param {Pages} pages */
  async function write({ requests }) {
    const [mine, own] = [++run, el("div")];
    list.replaceChildren(own);
    save.disabled = true;
    try {
      for (const [index, request] of requests.entries()) {
        setText(status, `Drawing ${index + 1} of ${requests.length}…`);
        const slide = await printed(stage.channel, request);
        const { title, macros } = slide.lesson;
        const name = index ? "" : await wordsOf(title, macros);
        if (mine !== run) return;
        if (name) document.title = name; // which the browser gives to the file
        setMacros(own, macros);
        await addPage(own, slide, stage.host.place.published);
        if (mine !== run) return;
      }
      setText(status, `${own.childElementCount} ${own.childElementCount === 1 ? "page" : "pages"}`);
      save.disabled = false;
    } catch (error) {
      if (mine === run)
        setText(
          status,
          `These pages are not complete: ${error instanceof Error ? error.message : error}. Reload to try again.`,
        );
    }
  }

  return {
    received(pages) {
      back = pages?.back ?? back;
      // A tab remembers its view, but whoever comes back to the lecture has come to give it.
      if (pages && !stage.address.linked && !stage.address.touched) return stage.send(back);
      for (const each of [node, list]) setHidden(each, !pages);
      setAttributes(stage.node, { "data-pages": Boolean(pages) });
      if (!pages) return close();
      if (stage.idle) [per.value, answers.checked] = [stage.values.per, stage.values.answers === "1"];
      if (JSON.stringify(pages) === shown) return;
      stage.stopPresenting();
      if (!shown) node.scrollIntoView({ block: "start" });
      shown = JSON.stringify(pages);
      node.append(paper);
      stage.awaiting(write(pages));
    },
  };
}
