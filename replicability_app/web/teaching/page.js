// One slide as a printed page. It has a fixed size, so its words must be made to fit.
/** @import { Frame, Lesson } from "../frame.d.ts" */
import { el, setHtml } from "../dom.js";
import { onPaper } from "../sharing/export.js";
import { typeset } from "../typeset.js";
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
  const passagesOf = (/** @type {Element} */ each) => [
    ...each.querySelectorAll(".rx-column > :not(.rx-prose, :empty), .rx-column > .rx-prose > *"),
  ];
  for (const earlier of passagesOf(page).filter((each) => Number(each.getAttribute("data-line") ?? NaN) < lesson.line))
    earlier.toggleAttribute("data-elsewhere", overflows(page));
  for (let first = 0, count = passagesOf(page).length; ;) {
    const [passages, whole] = [passagesOf(page), /** @type {HTMLElement} */ (page.cloneNode(true))];
    shrink(page, LEAST_READABLE);
    let end = count;
    while (overflows(page) && end > first + 1 && !passages[end - 2].hasAttribute("data-elsewhere"))
      passages[--end].toggleAttribute("data-elsewhere", true);
    shrink(page, LEAST);
    addPicture(page, frame);
    if (end === count) return;
    page.querySelector(".rx-verdict")?.remove(); // the answer follows the question, which is last
    parent.append(el("div", {}, (page = whole)));
    for (const passage of passagesOf(page).slice(0, (first = end))) passage.toggleAttribute("data-elsewhere", true);
  }
}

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
    const route = link.getAttribute("href")?.match(/^\/(?!\/)(.*)/)?.[1];
    if (route !== undefined && published(route)) link.setAttribute("href", published(route));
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
const overflows = (page) =>
  [page, ...page.querySelectorAll(".rx-column")].some((each) => each.scrollHeight > each.clientHeight + 1);

/** @param {HTMLElement} page @param {number} least */
function shrink(page, least) {
  for (let fit = Number(page.style.getPropertyValue("--fit") || 1); overflows(page) && fit > least;)
    page.style.setProperty("--fit", String((fit -= 0.04)));
}

/** @param {HTMLElement} page @param {Frame} frame */
function addPicture(page, frame) {
  const place = page.querySelector(".rx-picture");
  if (!place) return;
  const scale = Math.max(1, place.clientHeight / PICTURE_HEIGHT);
  place.innerHTML = onPaper(frame, place.clientWidth / scale, place.clientHeight / scale);
  place.firstElementChild?.setAttribute("role", "img");
  place.firstElementChild?.setAttribute("aria-label", describe(frame));
}
