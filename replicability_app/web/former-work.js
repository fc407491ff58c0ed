// Work as earlier releases stored it: among a page's settings, with a packed history.
/** @import { Values } from "./host.d.ts" */
/** @import { SavedWork } from "./work.js" */
import { browserStore } from "./transport/places.js";

const BLANK_BOARD = "A625";

/** @param {string} packed @returns {Promise<Values[]>} the states that Undo and Redo could reach, with the present one last */
async function statesIn(packed) {
  try {
    const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    /** @type {[Values[], number]} */
    const [states, now] = await new Response(stream).json();
    return [...states.slice(now + 1), ...states.slice(0, now + 1)];
  } catch {
    return [];
  }
}

/** Move such a draft into its new place, with all earlier ones as its undo. @param {SavedWork} work @param {string} scope */
export async function migrateDraft(work, scope) {
  const former = browserStore("editor", true, scope);
  const { draft, before, edits } = (work.text === null && former.recall()) || {};
  if (draft === undefined) return;
  const earlier = (await statesIn(edits)).map((state) => state.draft);
  former.remember({ draft }); // which makes room
  for (const text of [before, ...earlier, draft]) if (text) work.change(text);
}

/** The same for a tab's boards or labs. @param {Values} stored its settings @param {string} history @param {Record<string, SavedWork>} works */
export async function migrateWork(stored, history, { boards, labs }) {
  const states = [...(await statesIn(history)), stored];
  if (boards && "scratch" in stored) replay(boards, states.map(boardsAfter(boards.text)));
  if (labs && "labs" in stored && labs.text === null) replay(labs, states.map(labsOf));
}

/** @typedef {[text: string, screen: Values]} State */

/** Each tab had two boards. They join those that the browser has. @param {string | null} text @returns {(state: Values) => State} */
function boardsAfter(text) {
  /** @type {[number: number, turn: number, board: string][]} */
  const kept = (text ?? "").split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
  const last = Math.max(0, ...kept.map(([number]) => number));
  return ({ board, scratch, coloring }) => {
    const added = [board, scratch].filter((each) => each !== BLANK_BOARD && kept.every(([, , own]) => own !== each));
    return [inLines([...kept, ...added.map((each, i) => [last + 1 + i, -i, each])]), { coloring, board, scratch }];
  };
}

/** @param {unknown[]} items */
const inLines = (items) => items.map((item) => `${JSON.stringify(item)}\n`).join("");

/** Labs were known by their names. @param {Values} state @returns {State} */
function labsOf({ labs }) {
  const withId = (/** @type {Values} */ { namesake, ...lab }) => ({
    ...lab,
    id: lab.name,
    given_name: namesake ?? lab.name,
  });
  return [inLines(JSON.parse(labs).map(withId)), { source: "yours" }];
}

/** @param {SavedWork} work @param {State[]} states */
function replay(work, states) {
  if (states.every(([text]) => !text)) return;
  states.forEach(([text, to], i) => text !== states[i - 1]?.[0] && work.change(text, { from: work.screen, to }));
}
