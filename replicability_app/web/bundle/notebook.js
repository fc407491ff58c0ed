// A notebook widget's one script. Python puts the stage's modules in front of it, as `FILES`.
/* global FILES */
import { loaderOf } from "./loader.js";

// @ts-expect-error Python declares it.
const load = Reflect.get(globalThis, "loadStageModule") ?? loaderOf(FILES); // every widget of a page runs this
Reflect.set(globalThis, "loadStageModule", load);

export default {
  /** @param {unknown} context */
  render: async (context) => (await load("notebook/host.js")).render(context),
};
