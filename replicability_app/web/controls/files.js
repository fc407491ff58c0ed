// Small files that a button opens: picked, or dropped on the stage.
import { el } from "../dom.js";

/** @param {string} accept @param {(file: File) => void} onPick */
export function pickFile(accept, onPick) {
  const input = el("input", { type: "file", accept });
  input.addEventListener("change", () => input.files?.[0] && onPick(input.files[0]));
  input.click();
}

/** @param {File} file @param {number} limit in bytes */
export async function inBase64(file, limit) {
  if (file.size > limit) throw new Error(`${file.name} is larger than the limit of ${limit / 1000} kB`);
  return btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
}
