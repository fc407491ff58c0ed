// How to join the class: a large card beside the picture, or a small one that opens it.
/** @import { Invitation } from "../frame.d.ts" */
/** @import { Transport } from "../host.d.ts" */
/** @import { Mount } from "../stage/part.d.ts" */
import { button, el, popUp, setAttributes, setHidden, setText, svgAddress } from "../dom.js";

/** @type {Mount<Invitation>} */
export function mount(stage) {
  const view = new InvitationView(stage.host.transport, stage.frame !== null);
  stage.place("beside", view.large);
  const take = button("Take the phones", () => stage.send({ act: "take-phones" }), {
    class: "rx-button rx-primary rx-joined",
    "data-action": "take-phones",
    hidden: "",
  });
  stage.place("foot", take, view.small);
  stage.host.transport.onChange = () => stage.channel.refresh();
  addEventListener("focus", () => stage.channel.refresh(true), { signal: stage.signal });
  return {
    draw(invitation) {
      setAttributes(stage.screen, { "data-inviting": Boolean(invitation) });
      setHidden(take, !invitation?.elsewhere);
      view.show(invitation);
    },
  };
}

class InvitationView {
  #image = el("img", { alt: "A QR code to join the class" });
  #link = el("a", { "data-join": "", target: "_blank" });
  #code = el("strong", { "data-code": "" });
  #joined = el("span", { role: "status" });
  #card = el("div", { class: "rx-card" }, this.#image, this.#link, this.#code, this.#joined);
  #brief = [el("strong"), el("span")];
  #encoded = "";
  #absent;
  large = el("aside", { class: "rx-invitation", "aria-label": "Join the class", hidden: "" });
  small = button("", () => this.#open(), {
    class: "rx-button rx-joined",
    "data-action": "invitation",
    title: "Show the QR code",
    hidden: "",
  });

  /** @param {Pick<Transport, "qrCode">} transport @param {boolean} absent the page has been seen without a class */
  constructor(transport, absent) {
    this.#absent = absent;
    this.transport = transport;
    this.small.append(this.#brief[0], " ", this.#brief[1]);
  }

  #open() {
    const dialog = popUp(
      this.small.parentElement ?? this.large,
      "Join the class",
      this.#card,
      button("Close", () => dialog.close()),
    );
    dialog.addEventListener("close", () => this.large.append(this.#card));
  }

  /** @param {Invitation | null} invitation */
  show(invitation) {
    setHidden(this.large, !invitation?.large);
    setHidden(this.small, !invitation || invitation.large);
    const begun = this.#absent;
    this.#absent = !invitation;
    if (!invitation) return this.#card.remove();
    const { link, address, code, joined, voted } = invitation;
    if (!this.#card.isConnected) this.large.append(this.#card);
    setAttributes(this.#link, { href: link });
    setText(this.#link, address.replace(/^https?:\/\//, ""));
    setAttributes(this.#joined, { "data-joined": joined });
    for (const node of [this.#code, this.#brief[0]]) setText(node, code);
    setText(this.#joined, `${joined} joined`);
    setText(this.#brief[1], voted === null || !joined ? `${joined} joined` : `${voted} of ${joined} voted`);
    if (link !== this.#encoded) this.#encode(link);
    if (begun && !invitation.large) this.#open();
  }

  /** @param {string} link */
  async #encode(link) {
    this.#encoded = link;
    this.#image.removeAttribute("src");
    try {
      const picture = await svgAddress(await this.transport.qrCode(link));
      if (link === this.#encoded) this.#image.src = picture;
    } catch {
      this.#encoded = ""; // the server is away, and its next answer brings another try
    }
  }
}
