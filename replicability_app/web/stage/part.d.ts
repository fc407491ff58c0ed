// The one contract between the stage and a feature that only some pages have.
//
// A view's `Part` in Python names a module. The stage loads that module when a frame first holds the
// part, and calls its `mount(stage)` once. From then on the part hears of every frame, and its data
// is null in one that lacks it. `stage.place` puts its elements on the screen, and `stage.signal`
// aborts when the stage closes.

import type { Button, Frame } from "../frame.d.ts";
import type { Change } from "../host.d.ts";
import type { Stage } from "./stage.js";

export interface Part<Data> {
  /** Called with each response, even in a window that is covered and so draws nothing. */
  received?(data: Data | null, frame: Frame, changes: Change[]): void;
  /** Called when a request gets no frame, as when it took too long. */
  refused?(reason: string): void;
  /** Called with each button that is pressed. Returning true says that the part has dealt with it. */
  pressed?(button: Button): boolean;
  /** Called before a frame is drawn in Present. It returns what the audience should see of it. */
  projected?(data: Data, frame: Frame): Frame;
  /** Called at most once a screen frame. */
  draw?(data: Data | null, frame: Frame): void;
}

export type Mount<Data> = (stage: Stage) => Part<Data>;

/** Where a part's elements can stand. */
export type Slot =
  | "left"
  | "title"
  | "prose"
  | "heading"
  | "over"
  | "beside"
  | "foot"
  | "top"
  | "settings"
  | "bottom"
  | "share"
  | "presets"
  | "instead";
