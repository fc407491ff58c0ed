// Sets the formulas that Python has marked, with KaTeX. It is fetched when the first one appears.

const MAX_KEPT = 2000;
// What LaTeX's packages have, and KaTeX lacks.
const ALSO = {
  "\\label": "\\@gobble",
  "\\@gobble": "\\@firstoftwo{}",
  "\\eqref": "\\text{(#1)}",
  "\\ref": "\\text{#1}",
  "\\mathbbm": "\\mathbb",
  "\\mathds": "\\mathbb",
  "\\qedhere": "",
  "\\mbox": "\\text",
};

/** @typedef {{renderToString(latex: string, options: object): string}} Engine */
/** @typedef {{html: string, problem: string}} Setting */

/** @type {Engine | undefined} */
let engine;
let rules = "";
/** @type {Promise<void> | null} */
let loading = null;
/** @type {Map<string, Setting>} */
const kept = new Map();
let defined = { source: "", macros: { ...ALSO } };
/** @type {WeakMap<Element, string>} what each formula was before it was set */
const sources = new WeakMap();

const fileNamed = (/** @type {string} */ name) => import.meta.resolve(`./vendor/katex/${name}`);

async function load() {
  const [script, sheet] = await Promise.all([import(fileNamed("katex.js")), fetch(fileNamed("katex.css"))]);
  if (!sheet.ok) throw new Error("KaTeX's style sheet is missing");
  rules = (await sheet.text()).replace(/url\((KaTeX_[^)]+)\)/g, (_, font) => `url("${fileNamed(font)}")`);
  engine = script.default;
}

/** KaTeX's script and its style sheet, both or neither. After a failure, the next formula tries again. */
export function loadEngine() {
  loading ??= load().catch((error) => {
    loading = null;
    throw error;
  });
  return loading;
}

/** Call `loadEngine` first. @param {string} latex @param {boolean} display @param {string} macros @returns {Setting} */
export function setting(latex, display, macros) {
  const source = latex
    .replace(/\\math(?:bbm?|ds)\s*(?:\{1\}|1)/g, "{\\mathrm{1}\\mkern-4.6mu\\mathrm{l}}") // its font has no digits
    .replace(/(\\(?:begin|end))\{(eqnarray|multline)\*?\}/g, (_, end, name) =>
      name === "multline" ? `${end}{gather*}` : `${end}{align*}`,
    );
  const key = `${display} ${source}`;
  if (kept.size > MAX_KEPT) kept.clear();
  if (macros !== defined.source) define(macros);
  if (!kept.has(key)) kept.set(key, attempt(source, display, { ...defined.macros }));
  return /** @type {Setting} */ (kept.get(key));
}

/** Each by itself, so that a faulty one spoils only the formulas that use it. @param {string} source */
function define(source) {
  kept.clear();
  defined = { source, macros: { ...ALSO } };
  for (const definition of source.split(/(?<=\})(?=\\gdef)/)) attempt(definition, false, defined.macros);
}

/** Have these definitions hold for all formulas within an element. @param {HTMLElement} parent @param {string} macros */
export function setMacros(parent, macros) {
  if ((parent.dataset.macros ?? "") === macros) return;
  parent.dataset.macros = macros;
  const already = parent.querySelectorAll("[data-set]");
  for (const node of already) node.removeAttribute("data-set");
  if (already.length) typeset(parent);
}

/** @param {string} source @param {boolean} displayMode @param {object} macros which a `\gdef` adds to @returns {Setting} */
function attempt(source, displayMode, macros) {
  const options = { displayMode, macros, strict: false, maxSize: 20 };
  try {
    const html = /** @type {Engine} */ (engine).renderToString(source, options);
    // Streamlit's style sheet is of an earlier KaTeX, in which these classes had no prefix.
    return { html: html.replace(/(?<=class="[^"]*)\bkatex-(?!display|html|mathml)(\w+)/g, "$& $1"), problem: "" };
  } catch (error) {
    return { html: "", problem: String(/** @type {{rawMessage?: string}} */ (error).rawMessage ?? error) };
  }
}

/** A display says how wide it is, so that the style sheet can shrink it to its column, on paper too. @param {HTMLElement} node */
function measure(node) {
  const { ownerDocument: page } = node;
  const note = () => {
    const pieces = [...node.querySelectorAll(".katex-html > *")];
    const formula = node.querySelector(".katex");
    if (!formula || !node.offsetWidth) return;
    let [widest, row] = [0, 0];
    for (const piece of pieces) {
      row = piece.matches(".newline")
        ? 0
        : row + piece.getBoundingClientRect().width * (piece.matches(".tag") ? 2.5 : 1);
      widest = Math.max(widest, row);
    }
    const zoom = node.getBoundingClientRect().width / node.offsetWidth; // as of a page's preview
    const ems = 1.02 * (widest / zoom / parseFloat(getComputedStyle(formula).fontSize));
    // A new size rounds its letters anew. Were it as quick to go down as up, it would swing without end.
    const ratio = ems / Number(node.style.getPropertyValue("--ems"));
    if (ratio > 1.015 || ratio < 0.9) node.style.setProperty("--ems", String(ems));
  };
  const watcher = new (page.defaultView ?? window).ResizeObserver(() => requestAnimationFrame(note));
  for (const piece of [node, ...node.querySelectorAll(".katex-html > *")]) watcher.observe(piece);
}

/**
 * As text, the rules hold at once. A link would leave formulas jumbled while it loads, and in WebKit with no box.
 * @param {Document} page
 */
function addStyles(page) {
  if (page.querySelector("style[data-katex]")) return;
  const sheet = Object.assign(page.createElement("style"), { textContent: rules });
  sheet.toggleAttribute("data-katex");
  page.head.append(sheet);
}

/** A formula that cannot be set stays as it was typed, marked. @param {Element} parent */
export async function typeset(parent) {
  await loadEngine(); // by then, what is meant for a second window is in it
  addStyles(parent.ownerDocument);
  for (const node of /** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll("[data-latex]:not([data-set])"))) {
    const display = node.dataset.latex === "display";
    const [latex, scope] = [sources.get(node) ?? node.textContent ?? "", node.closest("[data-macros]")];
    const { html, problem } = setting(latex, display, scope?.getAttribute("data-macros") ?? "");
    sources.set(node, latex);
    node.dataset.set = String(!problem);
    if (problem) Object.assign(node, { title: problem, textContent: latex });
    else node.removeAttribute("title");
    if (!problem) node.innerHTML = html;
    if (display) measure(node);
  }
}
