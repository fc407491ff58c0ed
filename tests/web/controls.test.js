import assert from "node:assert/strict";
import { test } from "node:test";
import { moveOf } from "../../replicability_app/web/teaching/clicker.js";
import { Player, playedTo } from "../../replicability_app/web/controls/player.js";
import { shareOf, stepped, valueAt } from "../../replicability_app/web/controls/scale.js";

const EPSILON = { low: 0.01, high: 0.5, step: 0.01, log: false };
const TOSSES = { low: 1, high: 1e6, step: 1, log: true };
const DELTA = { low: 0.001, high: 0.5, step: 0.001, log: true };
const WALK = { setting: "walk", start: 0, end: 10, step: 1, log: false, afresh: false, seconds: 5 };

test("every step of a track is reached, as a round number", () => {
  for (let i = 1; i <= 50; i++) assert.equal(valueAt(EPSILON, shareOf(EPSILON, i / 100)), i / 100);
  assert.deepEqual(
    [-1, 0.5, 2].map((share) => valueAt(TOSSES, share)),
    [1, 1000, 1e6],
  );
  assert.equal(shareOf({ ...EPSILON, high: 0.01 }, 0.01), 0);
});

test("keys cross a logarithmic track both ways without sticking", () => {
  for (const scale of [TOSSES, DELTA]) {
    for (const [from, to, way] of [
      [scale.low, scale.high, 1],
      [scale.high, scale.low, -1],
    ]) {
      let value = from;
      for (let presses = 0; value !== to; presses++) {
        const next = stepped(scale, value, way);
        assert.ok((next - value) * way > 0 && presses < 70, String(value));
        value = next;
      }
      assert.equal(stepped(scale, to, way), to);
    }
  }
});

test("playing goes on from where it stands, and starts over from the end", () => {
  assert.deepEqual([playedTo(WALK, 4, 1), playedTo(WALK, 10, 1), playedTo(WALK, 4, 99)], [6, 2, 10]);
  assert.equal(playedTo({ ...WALK, afresh: true }, 4, 1), 2);
  assert.equal(playedTo({ ...WALK, start: 10, end: 0 }, 4, 1), 2);
  assert.equal(playedTo({ ...WALK, start: 1, end: 1e4, log: true }, 1, 2.5), 100);
});

for (const [still, expected] of [
  [false, ["0", "2", "4", "6", "8", "10"]],
  [true, ["10"]],
]) {
  test(`a player stops at the end, ${still ? "at once where motion is unwanted" : "by the clock"}`, (t) => {
    let [now, tick] = [0, null];
    t.mock.method(performance, "now", () => now);
    globalThis.matchMedia = () => ({ matches: still });
    globalThis.requestAnimationFrame = (call) => (tick = call);
    globalThis.cancelAnimationFrame = () => (tick = null);
    const seen = [];
    const player = new Player({ values: { walk: "0" }, set: (_, text) => seen.push(text) }, () => {});
    player.start("walk", WALK);
    while (tick && (now += 1000) < 9000) tick();
    assert.deepEqual([seen, player.playing, tick], [expected, "", null]);
  });
}

test("page keys always move a lecture, and arrows only if nothing else needs them", () => {
  const keys = ["PageDown", "PageUp", "ArrowRight", "ArrowLeft", " ", "ArrowDown", "ArrowUp", "a"];
  const moves = (focus) => keys.map((key) => moveOf(key, focus)?.[0] ?? "-").join("");
  assert.equal(moves({ presenting: true }), "nbnbnnb-");
  assert.equal(moves({ presenting: false }), "nbnbn---");
  assert.equal(moves({ presenting: true, typing: true }), "nb------");
  assert.equal(moves({ presenting: true, onControl: true }), "nb------");
});
