// Formulas for a picture, which has only lines of text: ε₀ ≤ 1/(2d).
import { loadEngine, setting } from "../typeset.js";

/** @param {string} plain @param {string} shifted */
const pairs = (plain, shifted) => new Map([...plain].map((letter, i) => [letter, [...shifted][i]]));

const RAISED = pairs("0123456789+−=()abcdefghijklmnoprstuvwxyzℓ′∗", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻˡ′*");
const LOWERED = pairs("0123456789+−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ");
const DOUBLED = pairs("CENPQRZ", "ℂ𝔼ℕℙℚℝℤ");
const ACCENTS = pairs("^ˉ‾~˙⃗", "\u0302\u0304\u0305\u0303\u0307\u20d7");
const RELATIONS = /^[=<>≤≥≠≈≡∈∉⊂⊆→↦⇒⟹]$/u;

/** @param {string} text */
const grouped = (text) => (/^(?:[\d.]+|\P{M}[\p{M}\p{No}\p{Lm}]*)$/u.test(text) ? text : `(${text})`);

/** @param {string} text @param {Map<string, string>} letters @param {string} sign that stands in where they lack one */
function script(text, letters, sign) {
  const parts = [...text.replaceAll(" ", "")].map((letter) => letters.get(letter));
  return parts.every(Boolean) ? parts.join("") : sign + grouped(text);
}

/** @param {Element} node of MathML @returns {string} */
function line(node) {
  const [parts, own] = [[...node.children].map(line), node.textContent ?? ""];
  const [base, first, second] = parts;
  switch (node.localName) {
    case "annotation":
    case "mphantom":
      return "";
    case "mspace":
      return " ";
    case "mi":
      return (node.getAttribute("mathvariant") === "double-struck" && DOUBLED.get(own)) || parts.join("") || own;
    case "mo":
      return RELATIONS.test(own) ? ` ${own} ` : own.replace(/^[,\u2061]$/, (sign) => (sign === "," ? ", " : " "));
    case "msup":
    case "mover":
      return base + (ACCENTS.get(first) ?? script(first, RAISED, "^"));
    case "msub":
    case "munder":
      return base.trimEnd() + script(first, LOWERED, "_");
    case "msubsup":
    case "munderover":
      return base + script(first, LOWERED, "_") + script(second, RAISED, "^");
    case "mfrac":
      return node.getAttribute("linethickness") === "0px"
        ? `${base} choose ${first}`
        : `${grouped(base)}/${grouped(first)}`;
    case "msqrt":
      return `√${grouped(parts.join(""))}`;
    case "mroot":
      return `${script(first, RAISED, "")}√${grouped(base)}`;
    case "mtable":
      return parts.join("; ");
    case "mtr":
      return parts.join(" ");
    default:
      return parts.length ? parts.join("") : own;
  }
}

/** The words of rendered Markdown, with its formulas written out. @param {string} html @param {string} macros */
export async function wordsOf(html, macros) {
  const parsed = (/** @type {string} */ markup) => new DOMParser().parseFromString(markup, "text/html").body;
  const body = parsed(html);
  for (const formula of body.querySelectorAll("[data-latex]")) {
    await loadEngine();
    const set = setting(formula.textContent ?? "", formula.matches("[data-latex=display]"), macros);
    const math = parsed(set.html).querySelector("math");
    if (math) formula.textContent = line(math);
  }
  return (body.textContent ?? "").replace(/\s+/g, " ").trim();
}
