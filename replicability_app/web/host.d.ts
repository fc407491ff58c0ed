// What a host gives the stage. The stage itself knows no server, address or storage.
import type { Frame } from "./frame.d.ts";

export type Values = Record<string, string>;

/** One of {set}, {reset}, {add} and {act, with}. */
export type Change = Record<string, unknown>;

export interface Question {
  values: Values;
  changes: Change[];
}

export interface Answer {
  frame?: Frame;
  refused?: string;
  /** How long Python took. */
  ms?: number;
}

/** The way to Python. Each call is rejected while it is away. */
export interface Transport {
  /** Answers come in the order asked. */
  ask(question: Question): Promise<Answer>;
  results(question: Question): Promise<Blob>;
  read(file: Blob, options: Values): Promise<Record<string, unknown>>;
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
  /** Put a query in the address bar. It throws if the browser refuses. */
  show(query: string): void;
  /** The address of another page. */
  route(name: string): string;
}

export interface Host {
  transport: Transport;
  store: Store;
  inbox: Inbox;
  place: Place;
  /** The origin that students open, in a classroom. */
  classroom: string;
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
  /** Set a value that is known to be valid. One that only moves marks needs no question. */
  set(name: string, text: string): void;
}
