// A worksheet as it is stored and shared. A released version must open for ever: to change the format, raise
// `VERSION` and keep reading the earlier ones.

import type { Cell, Order } from "../engine/protocol";

export const VERSION = 1;

export interface Sheet {
  title: string;
  /** Null until the user picks one, and then products that it matters for get a note. */
  order: Order | null;
  hidesAnswers: boolean;
  cells: Cell[];
}

export function emptySheet(): Sheet {
  return { title: "", order: null, hidesAnswers: false, cells: [] };
}

export function nameOf({ title, cells }: Sheet): string {
  return title.trim() || cells[0]?.text.trim().slice(0, 40) || "Untitled worksheet";
}

export function encode({ title, order, hidesAnswers, cells }: Sheet, savedAt?: number): string {
  return JSON.stringify({ version: VERSION, title, order, hidesAnswers, cells, savedAt });
}

function isCell(cell: unknown): cell is Cell {
  const { kind, text } = Object(cell) as Record<string, unknown>;
  return (kind === "question" || kind === "program") && typeof text === "string";
}

export function checkVersion(version: unknown): void {
  if (typeof version === "number" && version > VERSION) {
    throw new Error("it was made by a newer permlog; open it with that one");
  }
}

export function decode(json: string): { sheet: Sheet; savedAt: number } {
  const { version, title, order, hidesAnswers, cells, savedAt } = Object(JSON.parse(json)) as Record<string, unknown>;
  checkVersion(version);
  const isOrder = order === null || order === "left_to_right" || order === "right_to_left";
  if (version !== VERSION || typeof title !== "string" || !isOrder || !Array.isArray(cells) || !cells.every(isCell)) {
    throw new Error("it is not a worksheet");
  }
  return {
    sheet: {
      title: title.replace(/\p{Cc}/gu, " "),
      order,
      hidesAnswers: hidesAnswers === true,
      cells: cells.map(({ kind, text }) => ({ kind, text })),
    },
    savedAt: typeof savedAt === "number" ? savedAt : 0,
  };
}
