import assert from "node:assert/strict";
import { test } from "node:test";
import { countOf } from "../../replicability_app/web/phone/counts.js";
import { Line } from "../../replicability_app/web/phone/line.js";

const IN = { phone: { lab: "1" }, answers: true, refused: "" };

/** A line whose sockets the test plays the server of. */
function phone(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const [sockets, heard] = [[], []];
  globalThis.WebSocket = class {
    sent = [];
    constructor() {
      sockets.push(this);
    }
    send(text) {
      this.sent.push(JSON.parse(text));
    }
    close() {}
    tell(reply) {
      this.onmessage({ data: JSON.stringify(reply) });
    }
  };
  const line = new Line("", "token", {
    told() {},
    refused: (...told) => heard.push(told),
    connected: (up) => heard.push(up),
  });
  const admit = () => (sockets.at(-1).onopen(), sockets.at(-1).tell(IN), sockets.at(-1));
  return { line, sockets, heard, admit };
}

test("a message is sent again until it is answered, and then no more", (t) => {
  const { line, admit } = phone(t);
  const first = admit();
  line.send({ toss: 1 });
  first.tell({ ...IN, answers: false });
  first.onclose();
  t.mock.timers.tick(1500);
  const second = admit();
  assert.deepEqual([second.sent, line.pending("toss")], [[{ token: "token" }, { toss: 1 }], { toss: 1 }]);
  second.tell(IN);
  second.onclose();
  t.mock.timers.tick(1500);
  assert.deepEqual([admit().sent, line.pending("toss")], [[{ token: "token" }], undefined]);
});

test("a socket that died in its sleep is noticed and replaced", (t) => {
  const { line, sockets, heard, admit } = phone(t);
  admit();
  line.check();
  t.mock.timers.tick(8000);
  t.mock.timers.tick(1500);
  admit();
  assert.deepEqual([sockets.length, heard], [2, [true, false, true]]);
});

test("a phone that was turned away does not keep knocking", (t) => {
  const { line, sockets, heard } = phone(t);
  sockets[0].tell({ phone: null, answers: false, refused: "no such class" });
  sockets[0].onclose();
  t.mock.timers.tick(60000);
  line.check();
  assert.deepEqual([sockets.length, heard], [1, [["no such class", true]]]);
});

test("counts may be grouped, and anything else stays text", () => {
  assert.deepEqual([" 47 ", "3,506", "1 000", "0.5", "1e3", "-2", "0.500"].map(countOf), [
    47,
    3506,
    1000,
    "0.5",
    "1e3",
    "-2",
    "0.500",
  ]);
});
