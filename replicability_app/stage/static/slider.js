// A slider that acts while held. The range input keeps real units, even on a logarithmic track.
import { KeyedList, button, clamp, el, follow, setAttributes, setText } from "./dom.js";

const THUMB = 22;
const KEY_STEPS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

function share({ low, high, log }, value) {
  if (high === low) return 0;
  const part = log ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
  return clamp(part, 0, 1);
}

function onLogTrack({ low, high, step }, part) {
  const value = Number((low * (high / low) ** clamp(part, 0, 1)).toPrecision(2));
  return clamp(step >= 1 ? Math.round(value) : value, low, high);
}

export function track(attributes, onSlide) {
  let spec, current;
  let held = false;
  const input = el("input", { type: "range", ...attributes });
  const node = el("div", { class: "rx-track" }, input, el("div", { class: "rx-thumb" }));

  function place(value) {
    current = value;
    input.value = value;
    node.style.setProperty("--at", share(spec, value));
  }
  function slide(value) {
    const moved = value !== current;
    place(value);
    if (moved) onSlide(value);
  }
  function pointAt(event) {
    if (!spec.log) return;
    const { left, width } = input.getBoundingClientRect();
    slide(onLogTrack(spec, (event.clientX - left - THUMB / 2) / (width - THUMB)));
  }

  input.addEventListener("input", () => slide(held && spec.log ? current : Number(input.value)));
  input.addEventListener("pointerdown", (event) => {
    held = true;
    pointAt(event);
    follow(input, event, pointAt, () => setTimeout(() => (held = false)));
  });
  input.addEventListener("keydown", (event) => {
    const direction = KEY_STEPS[event.key];
    if (!spec.log || !direction) return;
    event.preventDefault();
    const next = onLogTrack(spec, share(spec, current) + direction / 50);
    slide(next === current ? clamp(current + direction * spec.step, spec.low, spec.high) : next);
  });

  return {
    node,
    update(next, value, idle) {
      spec = next;
      const step = spec.log && spec.step < 1 ? "any" : spec.step;
      setAttributes(input, { min: spec.low, max: spec.high, step });
      if (current === undefined || (idle && !held)) place(value);
    },
  };
}

/** Clickable special values under a track. Of two that would overlap, the first shows. */
export function marks(onPick) {
  const node = el("div", { class: "rx-marks" });
  const list = new KeyedList(
    node,
    (mark) => mark.label,
    () => {
      let value;
      const mark = button("", () => onPick(value), { class: "rx-mark" });
      return {
        node: mark,
        update(item) {
          value = item.value;
          setText(mark, item.label);
          setAttributes(mark, { "aria-pressed": item.chosen, "aria-label": item.spoken });
          mark.style.setProperty("--at", item.part);
        },
      };
    },
  );
  return {
    node,
    update(spec) {
      const shown = [];
      for (const mark of spec.marks) {
        const part = share(spec, mark.at);
        const room = (other) => 0.07 + 0.016 * (other.label.length + mark.label.length);
        if (shown.some((other) => Math.abs(other.part - part) < room(other))) continue;
        const spoken = `${spec.label}: ${mark.label}`;
        shown.push({ ...mark, part, spoken, chosen: mark.value === spec.value });
      }
      list.show(shown.sort((a, b) => a.part - b.part));
    },
  };
}
