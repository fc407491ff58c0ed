import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as turn } from "node:timers/promises";
import { Channel } from "../../replicability_app/web/transport/channel.js";

const set = (d) => ({ set: { d } });
const NEXT = { act: "next" };

/** A channel whose requests wait until the test answers them, in order. */
function line(t, values = { d: "1" }, listener = {}) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const [asked, open, heard] = [[], [], []];
  const ask = (request) => new Promise((resolve, reject) => (asked.push(request), open.push({ resolve, reject })));
  const channel = new Channel({ ask }, values, {
    answered: (frame) => heard.push(frame.values),
    refused: (reason) => heard.push(reason),
    connected: (up) => heard.push(up),
    ...listener,
  });
  const reply = (answer) => (open.shift().resolve(answer), turn());
  return {
    channel,
    asked,
    heard,
    reply,
    answer: (texts, rest) => reply({ frame: { values: texts, private: [], local: [], ...rest } }),
    fail: () => (open.shift().reject(new Error("away")), turn()),
    sent: () => asked.map((request) => request.changes),
  };
}

test("a drag has two requests in flight, and the latest value wins", async (t) => {
  const { channel, sent, answer } = line(t);
  for (const d of "2345") channel.send(set(d));
  assert.deepEqual(sent(), [[set("2")], [set("3")]]);
  assert.equal(channel.expected.d, "5");
  for (const d of "235") await answer({ d });
  assert.deepEqual(sent().slice(2), [[set("5")]]);
  assert.deepEqual([channel.values, channel.busy], [{ d: "5" }, false]);
});

test("other changes wait for the answer that they build on, and none is lost", async (t) => {
  const { channel, asked, answer } = line(t);
  [set("2"), NEXT, NEXT].forEach((change) => channel.send(change));
  assert.equal(asked.length, 1);
  await answer({ d: "2" });
  assert.deepEqual([asked[1].values, asked[1].changes, asked[1].by_user], [{ d: "2" }, [NEXT, NEXT], true]);
});

test("where work is made, a request holds one gesture", async (t) => {
  const { channel, asked, answer } = line(t);
  channel.byGesture = true;
  const [first, second] = ["1", "2"].map((gesture) => ({ act: "paint", gesture }));
  [first, first, first, second, NEXT, NEXT].forEach((change) => channel.send(change));
  for (let turn = 0; turn < 4; turn++) await answer({});
  assert.deepEqual(
    asked.map(({ changes }) => changes),
    [[first], [first, first], [second], [NEXT], [NEXT]],
  );
});

test("settled waits for the last answer", async (t) => {
  const { channel, answer } = line(t);
  channel.send(set("2"));
  channel.send(NEXT);
  const seen = channel.settled().then(() => channel.values.d);
  await answer({ d: "2" });
  await answer({ d: "3" });
  assert.equal(await seen, "3");
});

test("an outage is told once, holds nobody up, and keeps the latest change", async (t) => {
  const { channel, sent, heard, answer, fail } = line(t);
  channel.send(set("2"));
  channel.send(set("3"));
  const waiting = channel.settled();
  await fail();
  await fail();
  await waiting;
  t.mock.timers.tick(1000);
  assert.deepEqual(sent().at(-1), [set("3")]);
  await answer({ d: "3" });
  assert.deepEqual(heard, [false, true, { d: "3" }]);
});

test("presses are dropped in an outage, whether in flight, queued or new", async (t) => {
  const { channel, sent, answer, fail } = line(t);
  channel.sendNow(NEXT);
  channel.sendNow(NEXT);
  channel.send(set("2"));
  await fail();
  channel.sendNow(NEXT);
  t.mock.timers.tick(1000);
  await answer({ d: "2" });
  channel.sendNow(NEXT);
  assert.deepEqual(sent(), [[NEXT], [set("2")], [NEXT]]);
});

test("presses do not pile up behind a server that hangs", async (t) => {
  const { channel, sent, heard, answer } = line(t);
  channel.send();
  channel.sendNow(NEXT);
  t.mock.timers.tick(4000);
  assert.deepEqual(heard, [false]);
  await answer({ d: "1" });
  assert.deepEqual(sent().flat(), []);
});

test("a listener that throws is reported, and the line goes on", async (t) => {
  const reported = [];
  globalThis.reportError = (error) => reported.push(error.message);
  const { channel, answer } = line(t, {}, { answered: () => assert.fail("planted") });
  channel.send(set("2"));
  channel.send(NEXT);
  await answer({ d: "2" });
  await answer({ d: "3" });
  assert.deepEqual([reported, channel.busy, channel.values.d], [["planted", "planted"], false, "3"]);
});

test("a refusal leaves the values as they were", async (t) => {
  const { channel, heard, reply } = line(t);
  channel.send(set("2"));
  await reply({ refused: "too long" });
  assert.deepEqual([heard, channel.values, channel.busy], [["too long"], { d: "1" }, false]);
});

test("a local value outlives an older answer, unless Python changed it", async (t) => {
  const { channel, asked, answer } = line(t, { apart: "0" });
  channel.send(NEXT);
  channel.setLocally("apart", "0.5");
  await answer({ apart: "0" }, { local: ["apart"] });
  assert.deepEqual([channel.values.apart, asked.length], ["0.5", 1]);
  channel.send(NEXT);
  await answer({ apart: "1" }, { local: ["apart"] });
  assert.equal(channel.values.apart, "1");
});

test("a private value stays until Python sends another", async (t) => {
  const { channel, answer } = line(t, { labs: "ann" });
  for (const [texts, labs] of [
    [{}, "ann"],
    [{ labs: "bob" }, "bob"],
  ]) {
    channel.send(NEXT);
    await answer(texts, { private: ["labs"] });
    assert.deepEqual(channel.values, { labs });
  }
});

test("a closed channel tells nothing and asks nothing", async (t) => {
  const { channel, asked, heard, answer } = line(t);
  channel.send(NEXT);
  channel.send(NEXT);
  channel.close();
  await answer({ d: "2" });
  assert.deepEqual([heard, asked.length], [[], 1]);
});

test("news of the class is fetched once after the answer in flight, and moves no class", async (t) => {
  const { channel, asked, answer } = line(t);
  channel.send();
  channel.refresh();
  channel.refresh();
  await answer({ d: "1" });
  assert.equal(channel.busy, false);
  await answer({ d: "1" });
  assert.deepEqual(
    asked.map(({ by_user }) => by_user),
    [true, false],
  );
});

test("a server that has been slow gets one request at a time", async (t) => {
  const { channel, sent, answer } = line(t);
  let now = 0;
  t.mock.method(performance, "now", () => now);
  channel.send(set("2"));
  now = 2000;
  await answer({ d: "2" });
  for (const d of "345") channel.send(set(d));
  assert.deepEqual(sent(), [[set("2")], [set("3")]]);
});
