import assert from "node:assert/strict";
import { test } from "node:test";
import { Address } from "../../replicability_app/web/transport/address.js";

function opened(query, stored = null) {
  const shown = [];
  const place = { query, shared: "/costs", show: (text) => shown.push(text) };
  const store = { recall: () => stored, remember: (values) => (stored = values) };
  return {
    address: new Address({ linked: ["d", "bias"], private: ["labs"], link_only: [], version: "1" }, place, store),
    place,
    store,
    shown,
  };
}

test("a link defines the scene, and only private values come from the tab", () => {
  const { address } = opened("?d=3&labs=theirs", { d: "9", bias: "0.5", labs: "mine" });
  assert.deepEqual(address.initial(), { d: "3", labs: "mine" });
});

test("without a link the scene is as the tab left it", () => {
  const { address } = opened("?embed=true", { d: "9" });
  assert.deepEqual([address.initial(), address.firstVisit], [{ d: "9" }, false]);
  assert.equal(opened("?embed=true").address.firstVisit, true);
});

test("the address keeps what is foreign, and a shared link has only public settings", () => {
  const { address, shown, store } = opened("?d=3&embed=true&present=1&v=0");
  const values = { d: "4", bias: "0.1,0.2", labs: "mine" };
  address.mirror(values, false);
  assert.deepEqual(shown, ["d=4&bias=0.1,0.2&v=1&present=1&embed=true"]);
  assert.equal(address.link(values), "/costs?d=4&bias=0.1,0.2&v=1");
  assert.deepEqual(store.recall(), values);
});

test("a drag writes seldom, and its last value is written", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { address, shown } = opened("");
  for (let d = 1; d <= 100; d++) address.mirror({ d: String(d) }, true);
  t.mock.timers.tick(350);
  assert.deepEqual(shown, ["d=1&v=1", "d=100&v=1"]);
});

test("a write that the browser refuses is tried again", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { address, place, shown } = opened("");
  t.mock.method(place, "show", () => assert.fail("too frequent"), { times: 1 });
  address.mirror({ d: "2" }, false);
  t.mock.timers.tick(350);
  assert.deepEqual(shown, ["d=2&v=1"]);
});

test("leaving before the first answer overwrites nothing", () => {
  const { address, store, shown } = opened("?d=3", { d: "9" });
  address.flush({ d: "3" });
  assert.deepEqual([store.recall(), shown], [{ d: "9" }, []]);
});
