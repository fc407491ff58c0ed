// Handing the scene's link to others.
import { route } from "./channel.js";
import { button, el, popUp } from "./dom.js";

// In a classroom, the lecturer's own tab may be at an address that only that machine can open.
const linkOf = ({ address, values, page }) => address.link(values, page.classroom || undefined);

export async function copyLink(stage) {
  const link = linkOf(stage);
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    // A classroom serves plain HTTP, where browsers offer only the older way.
    const before = document.activeElement;
    const field = el("textarea", { readonly: "" }, link);
    stage.side.node.append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    before?.focus();
    if (!copied) return stage.notices.show(["Copying was refused. The link is:", link]);
  }
  stage.notices.confirm("Link copied.");
}

export async function showCode(stage) {
  const response = await fetch(route("qr"), { method: "POST", body: linkOf(stage) }).catch(() => null);
  if (!response?.ok) {
    return stage.notices.show([(await response?.text()) ?? "The server is not answering."]);
  }
  const src = `data:image/svg+xml,${encodeURIComponent(await response.text())}`;
  const dialog = popUp(
    stage.side.node,
    "This scene as a QR code",
    el("img", { src, alt: "A QR code of this scene's link" }),
    el("p", {}, `${stage.page.classroom} is open to anyone on this network.`),
    button("Close", () => dialog.close()),
  );
}
