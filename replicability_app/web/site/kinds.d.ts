// What differs between a site that is a folder and one that is a file.
import type { AddressBar } from "../host.d.ts";

export interface Runtime {
  /** The address of the worker's script. */
  worker: string;
  /** What the worker is told first: see `workers/python.js`. */
  start(): Promise<object>;
}

export interface Site {
  /** What each page's address begins with. */
  root: string;
  bar: AddressBar;
  pages: string[];
  /** The page to show where the address names none. */
  front: string;
  embedded: boolean;
  runtime: Runtime;
  onLive?: () => void;
}
