// A titled figure or table.
import { KeyedList, button, el, setAttributes, setText } from "./dom.js";
import { Handle } from "./handle.js";
import { Plot } from "./plot.js";

function figureBody(stage) {
  const plot = new Plot();
  const node = el("div", { class: "rx-surface" }, plot.node);
  const handle = new Handle(node, plot, stage);
  node.append(handle.node);
  let size = null; // measured only when it may have changed: measuring forces a layout
  const watcher = new ResizeObserver(() => {
    if (size?.[0] === node.clientWidth && size?.[1] === node.clientHeight) return;
    size = null;
    stage.redraw();
  });
  watcher.observe(node);
  return {
    node,
    plot,
    async update(panel) {
      setAttributes(plot.node, { "aria-label": panel.description });
      size ??= [node.clientWidth, node.clientHeight];
      if (Math.min(...size) < 10) return;
      await plot.draw(panel.figure, ...size);
      if (plot.axes) handle.update(panel);
    },
    close() {
      watcher.disconnect();
      plot.close();
    },
  };
}

function tableCell(tag, first, stage) {
  if (!first.change) {
    const node = el(tag);
    return { node, update: (value) => setText(node, String(value)) };
  }
  let change;
  const node = el(tag, {}, button(first.label, () => stage.send(change), { class: "rx-chip" }));
  return { node, update: (value) => ({ change } = value) };
}

function tableRow(tag, stage) {
  const node = el("tr");
  const cells = new KeyedList(
    node,
    (value, i) => `${i} ${value.label}`,
    (value) => tableCell(tag, value, stage),
  );
  return { node, update: (row) => cells.show(row) };
}

function tableBody(stage) {
  const header = tableRow("th");
  const body = el("tbody");
  const rows = new KeyedList(
    body,
    (_, i) => i,
    () => tableRow("td", stage),
  );
  const table = el("table", {}, el("thead", {}, header.node), body);
  const node = el("div", { class: "rx-surface rx-table", tabindex: 0, role: "group" }, table);
  return {
    node,
    update(panel) {
      setAttributes(node, { "aria-label": panel.description });
      header.update(panel.table.columns);
      rows.show(panel.table.rows);
    },
  };
}

function panelPart(first, stage) {
  const body = first.table ? tableBody(stage) : figureBody(stage);
  const caption = el("figcaption");
  const node = el("figure", { class: "rx-panel", "data-panel": first.name }, caption, body.node);
  return {
    node,
    plot: body.plot,
    lay(panel, main) {
      setText(caption, panel.title);
      setAttributes(node, { style: `--weight:${panel.weight}`, "data-main": main });
    },
    update: body.update,
    close: body.close,
  };
}

const keyOf = (panel) => [panel.name, Boolean(panel.table), Boolean(panel.figure?.layout.scene)].join();

/** The row of panels, and the strip below it. */
export class Panels {
  constructor(stage) {
    const rows = [el("div", { class: "rx-row" }), el("div", { class: "rx-row rx-strip" })];
    this.node = el("div", { class: "rx-panels" }, ...rows);
    this.lists = rows.map((row) => new KeyedList(row, keyOf, (panel) => panelPart(panel, stage)));
  }

  get plots() {
    return this.lists.flatMap((list) => [...list.parts.values()].flatMap((part) => part.plot ?? []));
  }

  show(panels) {
    const groups = [panels.filter((p) => !p.strip), panels.filter((p) => p.strip)];
    const heaviest = Math.max(...groups[0].map((panel) => panel.weight));
    const main = groups[0].find((p) => p.main) ?? groups[0].findLast((p) => p.weight === heaviest);
    setAttributes(this.node, { style: `--strip:${groups[1][0]?.strip ?? 0}` });
    // Lay all panels out before any measures itself.
    const updates = groups.map((group, i) => {
      const update = this.lists[i].arrange(group);
      group.forEach((panel) => this.lists[i].parts.get(keyOf(panel)).lay(panel, panel === main));
      return update;
    });
    return Promise.all(updates.flatMap((update) => update()));
  }
}
