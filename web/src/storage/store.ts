// The worksheets that this browser keeps, each under a key of its own.

import { decode, encode, nameOf, type Sheet } from "./sheet";

const PREFIX = "permlog.worksheet.";
/** In `sessionStorage`, so that each tab comes back to its own. */
const OPEN = "permlog.open";

export interface Stored {
  key: string;
  /** Null if this version cannot read it. It is then left as it is. */
  sheet: Sheet | null;
  savedAt: number;
}

/** A browser may forbid storage altogether. */
export function ifAllowed<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** The most recent first. */
export function storedSheets(): Stored[] {
  const entries = ifAllowed(() => Object.entries(localStorage) as [string, string][]) ?? [];
  return entries
    .filter(([key]) => key.startsWith(PREFIX))
    .map(([key, json]) => ({ key, ...(ifAllowed(() => decode(json)) ?? { sheet: null, savedAt: 0 }) }))
    .sort((a, b) => b.savedAt - a.savedAt);
}

export function lastOpened(): Stored | undefined {
  const readable = storedSheets().filter(({ sheet }) => sheet);
  const key = ifAllowed(() => sessionStorage.getItem(OPEN));
  return key ? readable.find((stored) => stored.key === key) : readable[0];
}

/** Gives the function that undoes it. */
export function remove(key: string): () => void {
  const json = localStorage.getItem(key);
  localStorage.removeItem(key);
  return () => json !== null && localStorage.setItem(localStorage.getItem(key) === null ? key : newKey(), json);
}

function newKey(): string {
  return PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** Where one tab saves one worksheet. It never writes over what another tab has written. */
export class Slot {
  /** What this tab last read or wrote there. */
  private seen: string | null = null;
  private isSaved = true;

  constructor(public key: string = newKey()) {
    this.seen = this.stored();
    this.remember();
  }

  /** "copied" means that another tab had changed it, so that this tab now has a copy, under the title given. */
  save(sheet: Sheet): { outcome: "saved" | "copied" | "failed"; title: string } {
    const stored = this.stored();
    const isTaken = stored !== null && stored !== this.seen;
    if (isTaken) this.key = newKey();
    const title = isTaken ? `${nameOf(sheet)} (copy)` : sheet.title;
    if (stored === null && !title && sheet.cells.length === 0) return { outcome: "saved", title };
    const json = encode({ ...sheet, title }, Date.now());
    this.isSaved = false;
    ifAllowed(() => {
      localStorage.setItem(this.key, json);
      [this.seen, this.isSaved] = [json, true];
    });
    this.remember();
    return { outcome: !this.isSaved ? "failed" : isTaken ? "copied" : "saved", title };
  }

  /** The worksheet as another tab has left it, if one has changed it and this tab has nothing unsaved. */
  changedElsewhere(): Sheet | undefined {
    const stored = this.stored();
    if (stored === null || stored === this.seen || !this.isSaved) return undefined;
    const sheet = ifAllowed(() => decode(stored).sheet);
    if (sheet) this.seen = stored;
    return sheet;
  }

  private stored(): string | null {
    return ifAllowed(() => localStorage.getItem(this.key)) ?? null;
  }

  private remember(): void {
    ifAllowed(() => sessionStorage.setItem(OPEN, this.key));
  }
}
