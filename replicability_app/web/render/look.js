// The values of the color tokens, and the scale of lines and type, as the style sheet has them.

export class Look {
  /** @type {Map<string, string>} */
  #colors = new Map();

  /**
   * @param {(token: string) => string} hexOf
   * @param {number} scale
   * @param {string} font
   */
  constructor(hexOf, scale, font) {
    this.hexOf = hexOf;
    this.scale = scale;
    this.font = font;
  }

  /** @param {Element} node */
  static of(node) {
    const style = getComputedStyle(node);
    const read = (/** @type {string} */ token) => style.getPropertyValue(`--rx-${token}`).trim();
    return new Look(read, Number(read("scale")) || 1, style.fontFamily);
  }

  /** Red, green and blue of a token. @param {string} token */
  channels(token) {
    const hex = this.hexOf(token);
    return [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  }

  /**
   * A mark's color as CSS, darkened to a share of its `light`. No color gives "".
   * @param {string} color
   */
  css(color, light = 1) {
    if (!color) return "";
    const key = light === 1 ? color : `${color} ${light}`;
    let found = this.#colors.get(key);
    if (found === undefined) {
      const [token, opacity = "1"] = color.split("/");
      found = `rgba(${this.channels(token).map((value) => Math.round(value * light))},${opacity})`;
      this.#colors.set(key, found);
    }
    return found;
  }
}

/** @param {string} color */
export const isOpaque = (color) => Boolean(color) && Number(color.split("/")[1] ?? 1) === 1;
