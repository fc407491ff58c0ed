// The editor's draft as earlier releases stored it: among the page's settings, with a packed history.
/** @import { SavedWork } from "../work.js" */
import { browserStore } from "../transport/places.js";

/** @param {string} packed @returns {Promise<string[]>} the drafts that Undo and Redo could reach, with the present one last */
async function draftsIn(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  /** @type {[{draft: string}[], number]} */
  const [states, now] = await new Response(stream).json();
  return [...states.slice(now + 1), ...states.slice(0, now + 1)].map(({ draft }) => draft);
}

/** Move such a draft into its new place, with all earlier ones as its undo. @param {SavedWork} work @param {string} scope */
export async function migrateDraft(work, scope) {
  const former = browserStore("editor", true, scope);
  const { draft, before, edits } = (work.text === null && former.recall()) || {};
  if (draft === undefined) return;
  const earlier = edits ? await draftsIn(edits).catch(() => []) : [];
  former.remember({ draft }); // which makes room
  for (const text of [before, ...earlier, draft]) if (text) work.change(text);
}
