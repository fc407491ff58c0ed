// A student's page: it asks for a code, and then shows whatever the class is doing.
/** @import { Phone } from "../frame.d.ts" */
import { el, setAttributes, setHidden, setText } from "../dom.js";
import { secretOf } from "../secret.js";
import { followSystemTheme } from "../stage/plain.js";
import { BallotView } from "./ballot.js";
import { Line } from "./line.js";
import { TaskView } from "./task.js";

const AWAY = "The connection is lost, and the page is trying again. What you did is kept.";
const root = new URL("../../../", import.meta.url);
const code = location.pathname.slice(`${root.pathname}join/`.length).replace(/%..|[^a-z0-9-]/gi, "");
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const notice = el("p", { class: "rx-notice", role: "alert", "data-notice": "", hidden: "" });

/** @param {string} text */
function say(text) {
  setText(notice, text);
  setHidden(notice, !text);
}

function askForCode() {
  const entry = el("input", {
    name: "code",
    value: code.split("-")[0],
    required: "",
    maxlength: 20,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const go = (/** @type {Event} */ event) => {
    event.preventDefault();
    const typed = entry.value.replace(/[^a-z0-9]/gi, "").toUpperCase();
    if (typed) location.assign(new URL(`join/${typed}`, root));
    else say("Type the letters that are on the projector.");
  };
  const submit = el("button", { class: "rx-button rx-primary", "data-action": "join" }, "Join");
  const form = el(
    "form",
    { class: "rx-code", onsubmit: go },
    el("label", {}, "The code on the projector", entry),
    submit,
  );
  main.replaceChildren(
    el("h1", {}, "Join the class"),
    notice,
    form,
    el("p", {}, "You need no account, and give no name."),
  );
}

function attend() {
  const title = el("h1", {}, "Joining…");
  const waiting = el("p", { class: "rx-waiting", hidden: "" }, "You are in. Watch the projector.");
  /** @type {Phone | null} */
  let last = null;
  const show = (/** @type {Phone} */ phone) => {
    // A refusal speaks of the round or poll in which it came.
    if (last?.task?.round !== phone.task?.round || last?.ballot?.poll.id !== phone.ballot?.poll.id) say("");
    last = phone;
    setText(title, `Lab ${phone.lab} of class ${phone.code}`);
    setAttributes(main, { "data-lab": phone.lab });
    ballot.show(phone.ballot, line.pending("vote"));
    task.show(phone.task, Boolean(line.pending("toss")));
    setHidden(waiting, Boolean(phone.ballot ?? phone.task));
  };
  const send = (/** @type {object} */ message) => {
    if (notice.textContent !== AWAY) say("");
    line.send(message);
    if (last) show(last);
  };
  const [ballot, task] = [new BallotView(send), new TaskView(send)];
  // A token of its own for each class, so that nothing ties one to another.
  const token = secretOf(`phone:${code.split("-")[0].toUpperCase()}`);
  const line = new Line(new URL(`stage/phone/${code}`, root).href.replace(/^http/, "ws"), token, {
    told: show,
    refused(reason, final) {
      say(`${reason[0].toUpperCase()}${reason.slice(1)}.`);
      if (final) askForCode();
    },
    connected: (up) => say(up ? "" : AWAY),
  });
  main.append(title, notice, ballot.node, task.node, waiting);
  for (const name of ["visibilitychange", "online", "pageshow"])
    addEventListener(name, () => document.hidden || line.check());
}

followSystemTheme();
if (code) attend();
else askForCode();
