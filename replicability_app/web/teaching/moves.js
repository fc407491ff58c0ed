// The class's own steps: the clicker takes them, and each may play a motion and then send a sequel.

/** @import { Moves } from "../frame.d.ts" */
/** @import { Change } from "../host.d.ts" */
/** @import { Mount } from "../stage/part.d.ts" */
import { listenToClicker } from "./clicker.js";

/** @type {Mount<Moves>} */
export function mount(stage) {
  /** @type {Moves | null | undefined} undefined until the first frame */
  let moves;
  /** @type {Change | null} */
  let sequel = null;
  const sendSequel = () => {
    if (sequel) stage.send(sequel);
    sequel = null;
  };
  listenToClicker(
    stage,
    () => Boolean(moves),
    (move) => moves && stage.step(moves[move]),
  );
  stage.host.transport.onChange = () => stage.channel.refresh();
  return {
    // The class is waiting for the sequel, so that also comes when a button cuts the motion short, or
    // the page opens in the middle of it.
    received(now, _, changes) {
      const before = moves;
      moves = now;
      if (before?.moment !== now?.moment) {
        sequel = now?.then ?? null;
        if (now?.play && (before || now.then)) stage.glide(now.play, sendSequel);
      } else if (changes.length && stage.idle && !stage.played) {
        sendSequel();
      }
    },
  };
}
