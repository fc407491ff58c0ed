// Takes a setting from another page, as this tab left it. A link that brought its own keeps that.
/** @import { Borrowed } from "../frame.d.ts" */
/** @import { Mount } from "./part.d.ts" */

/** @type {Mount<Borrowed>} */
export function mount(stage) {
  let taken = false;
  return {
    received(borrowed) {
      if (!borrowed || taken) return;
      taken = true;
      const { page, setting, blank } = borrowed;
      const theirs = stage.host.storeOf?.(page).recall()?.[setting] ?? blank;
      const wanted = stage.values[setting] === blank || !stage.address.linked;
      if (wanted && theirs !== blank) stage.set(setting, theirs);
    },
  };
}
