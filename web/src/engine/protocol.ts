// What the page and the engine say to each other. The other side is in `engine/src`.

export type Order = "left_to_right" | "right_to_left";
export type Span = [from: number, to: number];

/** A question cell is read as the prompt reads, and a program cell as a file is. */
export interface Cell {
  kind: "question" | "program";
  text: string;
}

/** A statement that left something behind, and how often it was asked for an answer. */
export type Step = [index: number, asked: number];

/** All that is needed to give a new session the effects of a cell. */
export interface Trace {
  cell: Cell;
  seed: number;
  steps: Step[];
}

/** The state that a job starts from. Each request carries it, so a worker can be replaced at any time. */
export interface Context {
  order: Order | null;
  history: Trace[];
}

export interface Remark {
  level: "error" | "limit" | "warning" | "note";
  message: string;
  help?: string | null;
  span?: Span | null;
}

export interface Answer {
  text: string;
  isCut: boolean;
  latex: string | null;
  /** A group or a permutation in it, as an expression. */
  drawable: string | null;
}

export interface Ending {
  isQuery: boolean;
  hasFailed: boolean;
  hasMore: boolean;
  /** The name that the statement gave to a group or a permutation. */
  defined: string | null;
  step: Step | null;
}

export type EngineEvent =
  | { type: "begin"; span: Span | null }
  | { type: "output"; text: string; isAside: boolean }
  | { type: "remark"; remark: Remark }
  | ({ type: "answer" } & Answer)
  | ({ type: "end" } & Ending);

export interface Builtin {
  name: string;
  signature: string;
  summary: string;
  topic: string;
  example: string;
  synonyms: string[];
}

export type View = "table" | "graph" | "lattice" | "classes" | "cycles" | "strands";

export interface Description {
  kind: "group" | "perm";
  order: string;
  subgroups: { generators: string[]; order: string; isNormal: boolean }[];
}

export interface Working {
  steps: string[];
  answer: string | null;
}

/** Each job's fields, and its result. */
export interface Jobs {
  run: [{ cell: Cell; most: number[] }, { order: Order; names: string[] }];
  working: [{ question: string; answers: number }, Working[]];
  mark: [{ question: string; answer: string }, { isCorrect: boolean; remark: string }];
  ask: [{ question: string; explain: boolean }, { answer: { value?: unknown } | null; steps: string[] }];
  describe: [{ expression: string }, Description];
  draw: [{ expression: string; view: View; subgroup: number | null }, string];
  script: [{ cell: Cell }, string];
  builtins: [object, Builtin[]];
}

/** An event comes as a bare string of JSON. */
export type WorkerMessage = string | { reply: string; memory: number } | { crash: string };
