// The order in which to paint things in space, from back to front. Every face is axis-aligned, so
// cutting along faces' own planes gives an exact order, even where boxes pass through each other.

const CANDIDATES = 7; // planes tried at each cut
/** @type {never[]} */
const NONE = [];
const UNDIVIDED = { below: NONE, on: NONE, above: NONE };

/**
 * A face spans `a` (low) to `b` (high), and is flat on `axis`. Bits 2i and 2i+1 of `rim` say
 * whether its low and high side on axis i are its own, and not made by a cut.
 * A line goes from `a` to `b`, and a dot has the two equal; both have an `axis` of -1.
 * @template T
 * @typedef {{a: number[], b: number[], axis: number, rim: number, of: T}} Piece
 */

/**
 * Pieces that are parted by walls, whatever the view. With no wall, all are `on` it.
 * @template T
 * @typedef {{on: Piece<T>[], wall?: {axis: number, at: number, below: Tree<T>, above: Tree<T>}}} Tree
 */

/** @template T @param {Piece<T>[]} pieces @returns {Tree<T>} */
export function treeOf(pieces) {
  const face = gentlestWall(pieces);
  if (!face) return { on: pieces };
  const [axis, at] = [face.axis, face.a[face.axis]];
  const { below, on, above } = divided(pieces, axis, at);
  return { on, wall: { axis, at, below: treeOf(below), above: treeOf(above) } };
}

/**
 * @template T
 * @param {Piece<T>[]} pieces
 * @param {number[]} toward the direction of the eye
 * @param {Tree<T>} sorted further pieces, among which these find their places
 * @returns {Piece<T>[]}
 */
export function backToFront(pieces, toward, sorted = { on: [] }) {
  /** @type {Piece<T>[]} */
  const ordered = [];
  const depth = (/** @type {Piece<T>} */ { a, b }) => toward.reduce((sum, t, i) => sum + t * (a[i] + b[i]), 0);
  /** @param {Tree<T>} tree @param {Piece<T>[]} added */
  function visit({ on, wall }, added) {
    if (!wall) {
      if (added.length) visit(treeOf(on.concat(added)), NONE);
      else if (on.length) for (const piece of on.toSorted((p, q) => depth(p) - depth(q))) ordered.push(piece);
      return;
    }
    const own = added.length ? divided(added, wall.axis, wall.at) : UNDIVIDED;
    const belowIsFar = toward[wall.axis] > 0;
    visit(belowIsFar ? wall.below : wall.above, belowIsFar ? own.below : own.above);
    for (const piece of on) ordered.push(piece);
    for (const piece of own.on) ordered.push(piece);
    visit(belowIsFar ? wall.above : wall.below, belowIsFar ? own.above : own.below);
  }
  visit(sorted, pieces);
  return ordered;
}

/** Find a face whose plane cuts few pieces, and parts the rest evenly. @template T @param {Piece<T>[]} pieces */
function gentlestWall(pieces) {
  const faces = pieces.filter((piece) => piece.axis >= 0);
  let [best, least] = [faces.at(0), Infinity];
  for (let i = 0; faces.length > 1 && i < faces.length; i += Math.ceil(faces.length / CANDIDATES)) {
    const { axis } = faces[i];
    const at = faces[i].a[axis];
    let [cut, lean] = [0, 0];
    for (const { a, b } of faces) {
      if (a[axis] < at && b[axis] > at) cut++;
      else lean += Math.sign(a[axis] + b[axis] - 2 * at);
    }
    const cost = 6 * cut + Math.abs(lean);
    if (cost < least) [best, least] = [faces[i], cost];
  }
  return best;
}

/** @template T @param {Piece<T>[]} pieces @param {number} axis @param {number} at */
function divided(pieces, axis, at) {
  /** @type {Piece<T>[][]} */
  const [below, faces, others, above] = [[], [], [], []];
  for (const piece of pieces) {
    const [from, to] = [piece.a[axis] - at, piece.b[axis] - at];
    if (from === 0 && to === 0) (piece.axis < 0 ? others : faces).push(piece);
    else if (from <= 0 && to <= 0) below.push(piece);
    else if (from >= 0 && to >= 0) above.push(piece);
    else {
      const [first, second] = halves(piece, axis, at);
      below.push(from < 0 ? first : second);
      above.push(from < 0 ? second : first);
    }
  }
  return { below, on: faces.concat(others), above };
}

/** @template T @param {Piece<T>} piece @param {number} axis @param {number} at @returns {Piece<T>[]} */
function halves({ a, b, axis: flat, rim, of }, axis, at) {
  const share = (at - a[axis]) / (b[axis] - a[axis]);
  const crossing = a.map((x, i) => x + share * (b[i] - x));
  const [end, start] = flat < 0 ? [crossing, crossing] : [[...b], [...a]];
  end[axis] = start[axis] = at;
  return [
    { a, b: end, axis: flat, rim: rim & ~(2 << (2 * axis)), of },
    { a: start, b, axis: flat, rim: rim & ~(1 << (2 * axis)), of },
  ];
}
