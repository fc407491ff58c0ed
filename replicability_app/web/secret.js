// A secret that this browser makes up for itself, and keeps.

/** @type {Map<string, string>} */
const known = new Map();

/** Where storage is off, it lasts as long as this entry of the tab's history. @param {string} name */
export function secretOf(name) {
  const key = `replicability:secret:${name}`;
  const digits = () =>
    [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const usable = (/** @type {unknown} */ text) =>
    typeof text === "string" && /^[0-9a-f]{32}$/.test(text) ? text : undefined;
  let secret = known.get(key);
  if (secret) return secret;
  try {
    secret = usable(localStorage.getItem(key)) ?? digits();
    localStorage.setItem(key, secret);
  } catch {
    secret = usable(history.state?.[key]) ?? digits();
    history.replaceState({ ...history.state, [key]: secret }, "");
  }
  known.set(key, secret);
  return secret;
}
