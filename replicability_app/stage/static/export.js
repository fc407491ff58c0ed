// Saving what the stage shows.
import { el } from "./dom.js";

function save(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export async function saveResults(stage) {
  try {
    const response = await stage.channel.results();
    if (!response.ok) throw new Error(await response.text());
    save(await response.blob(), `${stage.page.scene}.csv`);
  } catch {
    stage.tell("The results could not be fetched from the server. Try again.");
  }
}
