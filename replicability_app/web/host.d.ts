// What a host gives the stage. The stage itself knows no server, address or storage.
import type { Frame } from "./frame.d.ts";

export type Values = Record<string, string>;

/** One of {set}, {reset}, {add} and {act, with}. Actions with the same `gesture` are undone at once. */
export type Change = Record<string, unknown>;

export interface StageRequest {
  values: Values;
  changes: Change[];
  /** A person is behind it, so their class follows the answer. */
  by_user?: boolean;
  /** What the visitor has made, by name, as it is now. */
  work?: Values;
  /** A drag is held, so leave out what is under More and below the picture. */
  brief?: boolean;
  /** The digests of the marks that need not be sent. */
  known?: string[];
}

export interface StageResponse {
  frame?: Frame;
  refused?: string;
  /** How long Python took. */
  ms?: number;
}

/** One choice of how to read a file. */
export interface ReadOption {
  name: string;
  label: string;
  help: string;
  kind: "one" | "many" | "text";
  /** Each value, and its label. Commas join the values of "many". */
  options: [string, string][];
  /** In this reading, whether chosen or guessed. */
  value: string;
  /** The choices that lapse when this one changes. */
  resets: string[];
}

export interface Preview {
  /** Why the file was not read, or why its reading is unsure. */
  doubts: string[];
  /** The first coins' counts. */
  found: string;
  /** The likely readings of a file that has several. */
  offers: { found: string; how: string; chosen: Values }[];
  notes: string[];
  rows: { number: number; role: "header" | "data" | "unused"; cells: string[] }[];
  /** The columns left out. */
  unused: number[];
  choices: ReadOption[];
}

/** What a file holds. All but the preview is for the scene. */
export type Read = { error?: string; digest?: string; preview?: Preview } & Record<string, unknown>;

/** The way to Python. Each call is rejected while it is away. */
export interface Transport {
  /** It runs in this browser, so a slow answer is no outage. */
  local?: boolean;
  /** Whether Python has yet to start. */
  starting?: () => boolean;
  /** Answers come in the order asked. */
  ask(request: StageRequest): Promise<StageResponse>;
  /** Hear when a class has changed under the last answer, or may have. */
  onChange?: () => void;
  results(request: StageRequest): Promise<Blob>;
  /** A long read tells which share of it is done. */
  read(file: Blob, options: Values, onProgress?: (share: number) => void): Promise<Read>;
  qrCode(link: string): Promise<Blob>;
  close(): void;
}

export interface Store {
  recall(): Values | null;
  remember(values: Values): void;
  /** Hear of what another tab remembers. */
  watch?(onChange: (values: Values) => void, signal: AbortSignal): void;
}

/** Scenes on their way to the editor. */
export interface Inbox {
  /** It throws if the browser keeps nothing. */
  add(item: unknown): void;
  /** Hand over what is there, now and as it comes. `take` says whether it may be forgotten. */
  drain(take: (items: unknown[]) => Promise<boolean>, signal: AbortSignal): void;
}

export interface Place {
  /** The query that the stage opened with. */
  query: string;
  /** The address to hand to others, without a query. */
  shared: string;
  /** The same for this page's embed. */
  embedded: string;
  /** What to say under a QR code. Empty where others could not open one. */
  invitation: string;
  /** Open another page. */
  go(route: string): void;
  /** Put a query in the address bar. It throws if the browser refuses. */
  show(query: string): void;
  /** The page, query and anchor that the address bar names now. */
  current(): Pick<URL, "pathname" | "search" | "hash">;
  dropAnchor(): void;
  /** The address of another page. */
  route(name: string): string;
  /** The same on the published site. Empty if there is none. */
  published(route: string): string;
}

/** Where the address bar holds a page's path, query and anchor. */
export interface AddressBar {
  read(): Pick<URL, "pathname" | "search" | "hash">;
  /** The address at which `read` gives these three. */
  holding(path: string): string;
}

/** The panels and controls to show, by name. A list that is left out means the usual ones. */
export interface Excerpt {
  panels?: string[];
  controls?: string[];
  /** Whether the sentence and the readouts show too. */
  words?: boolean;
}

/** Where links for others point, if not at this page's own origin. */
export interface Sharing {
  /** The origin that students open. A lecturer's own tab may be at one that only it can. */
  classroom?: string;
  /** The static site, with its last slash. That of a site in one file ends in `#/`. */
  published?: string;
}

export interface Host {
  transport: Transport;
  store: Store;
  inbox: Inbox;
  /** Tells apart the storage of sites that share an origin. */
  scope?: string;
  /** Where work is kept, if not in the browser's own storage. */
  storage?: () => Pick<Storage, "getItem" | "setItem">;
  /** It shows the stage alone, without the words below it. */
  bare?: boolean;
  place: Place;
  excerpt?: Excerpt;
  /** Where a clicker's keys are heard. By default, only within the stage. */
  keys?: EventTarget;
}

/** What a control may do. */
export interface Controller {
  /** Whether the last answer reflects every change made. Only then may it move a control. */
  readonly idle: boolean;
  /** The setting that is playing, if any. Its control follows every answer. */
  readonly played: string;
  readonly values: Values;
  send(change: Change): void;
  /** Set a value that is known to be valid. One that only moves marks needs no request. */
  set(name: string, text: string): void;
}
