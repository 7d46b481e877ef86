// Lights Out.

import { choice, select } from "../ui/controls";
import { button, counted, h } from "../ui/dom";
import { Grid, rectangle } from "./grid";
import { Player, type Playground } from "./player";

const SIZES = Array.from({ length: 12 }, (_, at) => String(at + 1));

export class Lights extends Player {
  readonly element: HTMLElement;
  private readonly grid = new Grid("lights", "The board", (cell) => this.click(cell));
  private rows = 5;
  private columns = 5;
  private isSettingUp = false;

  constructor(playground: Playground) {
    super(playground);
    const resize =
      (side: "rows" | "columns") =>
      (at: number): void =>
        this.act(() => {
          this[side] = at + 1;
          return this.reach("on", "");
        });
    const mode = choice(
      "A click will",
      [
        ["press", "Press"],
        ["set", "Set up a board"],
      ],
      (picked) => {
        this.isSettingUp = picked === "set";
      },
    );
    this.element = this.layOut(
      "A press flips a light and its neighbours. Turn them all off.",
      [this.grid.element],
      [
        h(
          "div",
          { class: "row" },
          select("Rows", SIZES, 4, resize("rows")),
          select("Columns", SIZES, 4, resize("columns")),
        ),
        h(
          "div",
          { class: "row" },
          mode.element,
          button("All off", () => this.act(() => this.reach("off", ""))),
        ),
        this.usualButtons(() => "on"),
      ],
    );
    this.act(() => this.reach("on", ""));
  }

  protected get puzzle(): string {
    return `lights(${this.rows}, ${this.columns})`;
  }

  protected draw(): void {
    const lights = this.state.replaceAll("/", "");
    const presses = new Set(this.stepper.remaining);
    const places = rectangle(this.rows, this.columns);
    this.grid.arrange(places);
    places.forEach(([row, column], at) => {
      const [cell, isLit, isDue] = [this.grid.cells[at]!, lights[at] === "1", presses.has(this.nameOf(at))];
      cell.className = `${isLit ? "lit" : ""} ${isDue ? "due" : ""}`;
      cell.ariaLabel = `Row ${row + 1}, column ${column + 1}: ${isLit ? "on" : "off"}${isDue ? ", press it" : ""}`;
    });
  }

  protected override lengthOf(moves: string[]): string {
    return `Press the ringed cells: ${counted(moves.length, "press", "presses")}`;
  }

  /** A step is one row of the chase, in the engine's words. */
  protected override present(start: string, moves: string[], working: string[]): void {
    const chase = working.flatMap((label) => {
      const row = /^row (\d+):/.exec(label)?.[1];
      return row ? [{ label, moves: moves.filter((move) => move.startsWith(`r${row}c`)).join(" ") }] : [];
    });
    this.stepper.load(start, chase, true);
  }

  private nameOf(cell: number): string {
    return `r${Math.floor(cell / this.columns) + 1}c${(cell % this.columns) + 1}`;
  }

  private click(cell: number): void {
    this.act(async () => {
      if (this.isSettingUp) {
        const at = cell + Math.floor(cell / this.columns);
        return this.reach([...this.state].with(at, this.state[at] === "1" ? "0" : "1").join(""), "");
      }
      // Someone who is following the rings keeps them.
      const isGuided = this.stepper.remaining.some((press) => press !== this.nameOf(cell));
      await this.reach(this.state, this.nameOf(cell));
      if (isGuided) await this.solve();
    });
  }
}
