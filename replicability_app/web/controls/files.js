// Small files that a button opens: picked, or dropped on the stage.
/** @import { Button } from "../frame.d.ts" */
/** @import { Stage } from "../stage/stage.js" */
import { el } from "../dom.js";

/** @param {string} accept @param {(file: File) => void} onPick */
export function pickFile(accept, onPick) {
  const input = el("input", { type: "file", accept });
  input.addEventListener("change", () => input.files?.[0] && onPick(input.files[0]));
  input.click();
}

/** @param {File} file @param {number} limit in bytes */
async function inBase64(file, limit) {
  if (file.size > limit) throw new Error(`${file.name} is larger than the limit of ${limit / 1000} kB`);
  return btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
}

/** Send a file with the change of the button that opens it. @param {Stage} stage @param {Button} button @param {File} file */
export const sendFile = (stage, { change, opens }, file) =>
  stage.notices.trying("Nothing changed", async () =>
    stage.send({ ...change, with: await inBase64(file, opens?.[1] ?? 0) }),
  );

/** Give a dropped file to the first of these buttons that opens one. @param {Stage} stage @param {() => Button[]} buttons */
export function acceptDrops(stage, buttons) {
  const dragged = (/** @type {DragEvent} */ event) => {
    const opener = buttons().find((button) => button.opens);
    if (!opener || event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") sendFile(stage, opener, event.dataTransfer.files[0]);
  };
  for (const name of /** @type {const} */ (["dragover", "drop"])) stage.node.addEventListener(name, dragged);
}
