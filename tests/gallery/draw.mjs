// Reads {path: [frame, title]}, and writes each picture.

import { readFileSync, writeFileSync } from "node:fs";
import { stillOf } from "../../replicability_app/web/render/still.js";

const tokens = readFileSync(new URL("../../replicability_app/web/render/tokens.css", import.meta.url), "utf8");
for (const [path, [frame, title]] of Object.entries(JSON.parse(readFileSync(0, "utf8")))) {
  const readouts = frame.readouts.filter(({ more }) => !more);
  writeFileSync(path, `${stillOf({ ...frame, readouts }, tokens, title)}\n`);
}
