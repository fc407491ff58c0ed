import assert from "node:assert/strict";
import test from "node:test";
import { SavedWork } from "../../replicability_app/web/work.js";

function storageOf(room = Infinity) {
  const items = new Map();
  const storage = {
    getItem: (key) => items.get(key) ?? null,
    setItem(key, value) {
      if ([...new Map(items).set(key, value).values()].join("").length > room) throw new Error("full");
      items.set(key, value);
    },
  };
  return () => storage;
}

test("after any changes in any tab, Undo gives every earlier text and Redo every later one", () => {
  let seed = 2304;
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const storage = storageOf();
  const [texts, tabs] = [["start"], [new SavedWork("w", storage), new SavedWork("w", storage)]];
  tabs[0].change(texts[0]);
  for (let turn = 0; turn < 200; turn++) {
    const [text, at] = [texts.at(-1), below(texts.at(-1).length + 1)];
    const next = text.slice(0, at) + "aab\n".slice(below(5)) + text.slice(at + below(3));
    tabs[below(2)].change(next);
    if (next !== text) texts.push(next);
  }
  const later = new SavedWork("w", storage);
  for (const text of texts.toReversed().slice(1)) assert.equal((later.step("past"), later.text), text);
  assert.equal(later.can("past"), false);
  for (const text of texts.slice(1)) assert.equal((later.step("future"), later.text), text);
});

test("a run of typing is undone at once, and words that were deleted come back", () => {
  const work = new SavedWork("w", storageOf());
  for (const text of ["", "M", "My", "My notes"]) work.type(text, "typing");
  for (const text of ["My note", "My"]) work.type(text, "deleting");
  assert.deepEqual([(work.step("past"), work.text), (work.step("past"), work.text)], ["My notes", ""]);
});

test("a history never keeps the text from being saved", () => {
  for (const room of [250_000, Infinity]) {
    const storage = storageOf(room);
    const work = new SavedWork("w", storage);
    for (const letter of "abcdefghijklmnopqrstuvwxyz") work.change(letter.repeat(100_000));
    assert.deepEqual([work.safe, new SavedWork("w", storage).text[0]], [true, "z"]);
    assert.ok(storage().getItem("w:edits").length < 600_000);
  }
});

test("without storage it says so, and Undo still works", () => {
  const work = new SavedWork("w", storageOf(0));
  for (const text of ["a", "b"]) work.change(text);
  assert.deepEqual([work.safe, (work.step("past"), work.text)], [false, "a"]);
});

test("a step brings back its screen, and looking elsewhere leaves Redo", () => {
  const work = new SavedWork("w", storageOf());
  const [bricks, own, grid] = ["bricks", "own", "grid"].map((shown) => ({ shown }));
  work.change("");
  work.change("a", { gesture: "1", from: bricks, to: own });
  work.change("ab", { gesture: "1", from: own, to: own });
  work.step("past", own);
  assert.deepEqual([work.text, work.screen], ["", bricks]);
  work.change("", { from: bricks, to: grid });
  work.step("future", grid);
  assert.deepEqual([work.text, work.screen], ["ab", own]);
  assert.deepEqual([(work.step("past", own), work.screen), (work.step("past", grid), work.screen)], [grid, bricks]);
});

test("each tab undoes its own lines, wherever the other has left them", () => {
  const shared = storageOf();
  const [a, b] = [0, 1].map(() => new SavedWork("w", shared, { key: "own", storage: storageOf() }));
  for (const text of ["", "one\n", "one\ntwo\n", "one\ntwo!\n"]) a.change(text);
  b.change("two!\n");
  b.change("two!\nthree\n");
  assert.deepEqual([(a.step("past"), a.text), (a.step("past"), a.text)], ["two\nthree\n", "three\n"]);
  assert.deepEqual([a.step("past"), a.text], [null, "three\n"]);
  assert.deepEqual([(b.step("past"), b.text), (b.step("past"), b.text), (a.step("past"), a.text)], ["", "one\n", ""]);
});
