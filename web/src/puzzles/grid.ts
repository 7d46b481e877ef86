// Buttons laid out in rows and columns, with one stop for Tab and the arrow keys within.

import { button, fill, h } from "../ui/dom";

export type Place = [row: number, column: number];

export function rectangle(rows: number, columns: number): Place[] {
  return Array.from({ length: rows * columns }, (_, at) => [Math.floor(at / columns), at % columns]);
}

const ARROWS: Record<string, Place> = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Grid {
  readonly element: HTMLElement;
  cells: HTMLButtonElement[] = [];
  private places: Place[] = [];

  constructor(
    className: string,
    label: string,
    private readonly press: (index: number) => void,
  ) {
    this.element = h("div", {
      class: `grid ${className}`,
      role: "group",
      "aria-label": `${label}; use the arrow keys`,
    });
    this.element.addEventListener("focusin", ({ target }) => {
      this.cells.forEach((cell) => (cell.tabIndex = cell === target ? 0 : -1));
    });
    this.element.addEventListener("keydown", (event) => {
      const [arrow, from] = [ARROWS[event.key], this.places[this.focused]];
      if (!arrow || !from) return;
      event.preventDefault();
      const to = this.places.findIndex(([row, column]) => row === from[0] + arrow[0] && column === from[1] + arrow[1]);
      this.cells[to]?.focus();
    });
  }

  get focused(): number {
    return this.cells.indexOf(document.activeElement as HTMLButtonElement);
  }

  /** The buttons stay, and so the focus does, unless the shape changes. */
  arrange(places: Place[]): void {
    if (String(places) === String(this.places)) return;
    this.places = places;
    this.cells = places.map(([row, column], at) => {
      const cell = button("", () => this.press(at), { tabindex: at ? -1 : 0 });
      cell.style.gridArea = `${row + 1} / ${column + 1}`;
      return cell;
    });
    this.element.style.setProperty("--columns", String(Math.max(...places.map(([, column]) => column)) + 1));
    fill(this.element, ...this.cells);
  }
}
