import assert from "node:assert/strict";
import { test } from "node:test";
import { Look } from "../../replicability_app/web/render/look.js";
import { SHEET_WIDTH, Sheet } from "../../replicability_app/web/render/sheet.js";
import { SvgPen } from "../../replicability_app/web/render/svg-pen.js";

const measure = (text, size) => 0.55 * size * text.length;

function drawn(draw) {
  const pen = new SvgPen('"Quoted", serif', measure);
  draw(pen);
  return pen.markup({ x: 0, y: 0, width: 10, height: 10 }, "rgb(1,2,3)");
}

test("text stays text, and what XML cannot hold is replaced", () => {
  const svg = drawn((pen) =>
    pen.text('<b a="1">&\u0000\uffff\ud800\u{1f9f1}', 0, 0, { color: "rgb(0,0,0)", size: 10 }),
  );
  assert.ok(svg.includes(">&#60;b a=&#34;1&#34;&#62;&#38;\ufffd\ufffd\ufffd\u{1f9f1}</text>"));
  assert.ok(svg.includes('font-family="&#34;Quoted&#34;, serif"'));
});

test("a color's alpha and a mark's opacity become one plain opacity", () => {
  assert.match(
    drawn((pen) => pen.circle(1, 2, 3, { fill: "rgba(4,5,6,0.5)", opacity: 0.5 })),
    /fill="rgb\(4,5,6\)" fill-opacity="0.25"/,
  );
});

test("equal cells of a heat map's column make one rectangle", () => {
  const colors = Uint8ClampedArray.from([1, 1, 2].flatMap((gray) => [gray, gray, gray, 255]));
  const svg = drawn((pen) => pen.cells(colors, 1, { x: 0, y: 0, width: 5, height: 9 }));
  assert.match(svg, /"M0 0H5V6H0Z" fill="rgb\(1,1,1\)".*\n.*"M0 6H5V9H0Z" fill="rgb\(2,2,2\)"/);
});

/** Lay out a frame, and return its height and the box of each line of text. */
function sheet(frame) {
  const lines = [];
  function text(words, x, y, { size, align }) {
    const width = measure(words, size);
    const left = align === "center" ? x - width / 2 : x;
    lines.push({ words, left, right: left + width, top: y - size / 2, bottom: y + size / 2 });
  }
  const look = new Look(() => "#000000", 1, "");
  const height = new Sheet({ measure, text, shape() {} }, look, {}).draw(
    { readouts: [], panels: [], key: [], verdict: "", ...frame },
    "Title",
    "",
  );
  for (const [i, one] of lines.entries()) {
    assert.ok(one.left >= 0 && one.right <= SHEET_WIDTH && one.bottom <= height, `${one.words} is off the sheet`);
    const other = lines
      .slice(i + 1)
      .find((two) => one.left < two.right && two.left < one.right && one.top < two.bottom && two.top < one.bottom);
    assert.equal(other, undefined, `${one.words} is overwritten`);
  }
  return lines.map(({ words }) => words).join(" ");
}

test("a large table is drawn whole, with no cell over another", () => {
  const columns = Array.from({ length: 14 }, (_, i) => `column number ${i}`);
  const rows = Array.from({ length: 40 }, (_, r) => columns.map((_, i) => `${r}:${"9".repeat(i + 1)}`));
  const words = sheet({ panels: [{ title: "Table", weight: 1, strip: 0, table: { columns, rows } }], verdict: "End" });
  assert.equal(words, ["Title Table", ...columns, ...rows.flat(), "End"].join(" "));
});

test("long verdicts and keys wrap, and so does a name without spaces", () => {
  const verdict = `${"word ".repeat(80)}${"x".repeat(200)}`;
  const key = Array.from({ length: 12 }, () => ["+", "ink", "the meaning of a sign"]);
  assert.ok(sheet({ verdict, key }).replaceAll(" ", "").endsWith(verdict.replaceAll(" ", "")));
});

test("many long readouts keep apart", () => {
  const readouts = Array.from({ length: 9 }, () => ({ text: "1,234,567,890", label: "tosses per coin" }));
  assert.equal(sheet({ readouts }).split("1,234,567,890").length, 10);
});
