// One slide as a printed page. It has a fixed size, so its words must be made to fit.
/** @import { Frame, Lesson } from "../frame.d.ts" */
import { el, setHtml } from "../dom.js";
import { onPaper } from "../sharing/export.js";
import { routeIn } from "../stage/words.js";
import { typeset } from "../typeset.js";
import { hiddenHeight, narrowTables, shrink } from "./fitting.js";
import { OptionList } from "./options.js";
import { describe } from "./printing.js";
import { proseList } from "./prose.js";

const LEAST_READABLE = 0.62; // of the type's full size. What does not fit then goes on a further page.
const LEAST = 0.25;
const PICTURE_HEIGHT = 460; // a taller picture is drawn at this height and enlarged, so that its type grows too

/**
 * Add a slide's page to `parent`, and any further ones that its words need.
 * @param {HTMLElement} parent
 * @param {{frame: Frame, lesson: Lesson}} slide
 * @param {(route: string) => string} published the address of a page of the published site, if there is one
 */
export async function addPage(parent, { frame, lesson }, published) {
  let page = layOut(frame, lesson, published);
  parent.append(el("div", {}, page));
  await whenSet(page);
  const statement = /** @type {HTMLElement} */ (page.querySelector(".rx-statement"));
  const share = frame.panels.length ? 0.4 : 0.55; // of the page, that a statement may take
  shrink(statement, LEAST, () => statement.offsetHeight > share * page.clientHeight);
  narrowTables(page);
  for (const passage of page.querySelectorAll(".rx-column [data-line]"))
    if (Number(passage.getAttribute("data-line")) < lesson.line && overflows(page)) moveAway([passage]);
  markPieces(page);
  for (;;) {
    const [pieces, next] = [piecesOf(page), /** @type {HTMLElement} */ (page.cloneNode(true))];
    let kept = pieces.length;
    shrink(page, LEAST_READABLE, () => overflows(page));
    while (overflows(page) && kept > 1) moveAway([pieces[--kept]]);
    shrink(page, LEAST, () => overflows(page));
    addPicture(page, frame);
    if (kept === pieces.length) return;
    page.querySelector(".rx-verdict")?.remove(); // the answer follows the question, which is last
    moveAway(piecesOf(next).slice(0, kept));
    parent.append(el("div", {}, (page = next)));
  }
}

/** Mark where a page may end: after a passage, or within a long one after a paragraph, an item or a row. @param {HTMLElement} page */
function markPieces(page) {
  const inner = "p, li, tbody > tr, pre";
  for (const passage of page.querySelectorAll(".rx-column > :not(.rx-prose, :empty), .rx-column > .rx-prose > *")) {
    const parts = [...passage.querySelectorAll(`:is(${inner}):not(:is(${inner}) *)`)];
    const isLong = parts.length > 1 && passage.clientHeight > page.clientHeight / 2;
    passage.toggleAttribute("data-in-pieces", isLong);
    for (const piece of isLong ? parts : [passage]) piece.toggleAttribute("data-piece");
  }
}

/** Those that are still on it. @param {HTMLElement} page */
const piecesOf = (page) => [...page.querySelectorAll("[data-piece]:not([data-elsewhere])")];

/** @param {Element[]} pieces */
const moveAway = (pieces) => pieces.forEach((each) => each.toggleAttribute("data-elsewhere", true));

/** @param {Frame} frame @param {Lesson} lesson @param {(route: string) => string} published */
function layOut({ heading, panels, readouts, answer, verdict }, lesson, published) {
  const filled = (/** @type {HTMLElement} */ node, html = "") => (setHtml(node, html), node);
  const [statement, prose, options] = [proseList(setHtml, "statement"), proseList(setHtml), new OptionList(() => {})];
  statement.show([...lesson.statement]);
  prose.show([...lesson.paragraphs]);
  options.show([...lesson.options]);
  if (lesson.line) prose.node.querySelector(`[data-line="${lesson.line}"]`)?.toggleAttribute("data-now");
  const words = el(
    "div",
    { class: "rx-column" },
    prose.node,
    filled(el("div", { class: "rx-intro" }), heading?.intro),
    options.node,
  );
  const picture = el("a", { class: "rx-picture", href: published(lesson.scene_link) || undefined });
  const said = answer ? filled(el("div"), answer) : verdict;
  const page = el(
    "section",
    {
      class: "rx-page rx-light",
      "data-region": "page",
      "data-beside": lesson.beside,
      "data-title-slide": lesson.is_title,
    },
    filled(el("h1", { dir: "auto" }), heading?.html),
    statement.node,
    el("div", { class: "rx-body" }, words, ...(panels.length ? [picture] : [])),
    ...(said ? [el("div", { class: "rx-verdict" }, said)] : []),
    el(
      "footer",
      {},
      ...readouts.map(({ text, label }) => el("span", {}, el("b", {}, text), ` ${label}`)),
      el("div", { class: "rx-count" }, lesson.count),
    ),
  );
  // In a file, only a link to the web can be followed.
  for (const link of page.querySelectorAll("a[href]:not([href^=http], [href^=mailto])")) {
    const route = routeIn(link);
    if (route !== undefined && published(route || "home")) link.setAttribute("href", published(route || "home"));
    else link.removeAttribute("href");
  }
  for (const node of page.querySelectorAll("[id]")) node.removeAttribute("id");
  options.node.inert = true;
  return page;
}

/** Wait until its formulas, their fonts and its images have their sizes. @param {HTMLElement} page */
async function whenSet(page) {
  if (page.querySelector("[data-latex]")) await typeset(page);
  page.getBoundingClientRect(); // a font is fetched only once a layout needs it
  await Promise.allSettled([document.fonts.ready, ...[...page.querySelectorAll("img")].map((image) => image.decode())]);
  for (let frames = page.querySelector("[data-latex=display]") ? 3 : 0; frames; frames--)
    await new Promise(requestAnimationFrame);
}

/** @param {HTMLElement} page */
const overflows = (page) => [page, ...page.querySelectorAll(".rx-column")].some((each) => hiddenHeight(each) > 1);

/** @param {HTMLElement} page @param {Frame} frame */
function addPicture(page, frame) {
  const place = page.querySelector(".rx-picture");
  if (!place) return;
  const scale = Math.max(1, place.clientHeight / PICTURE_HEIGHT);
  place.innerHTML = onPaper(frame, place.clientWidth / scale, place.clientHeight / scale);
  place.firstElementChild?.setAttribute("role", "img");
  place.firstElementChild?.setAttribute("aria-label", describe(frame));
}
