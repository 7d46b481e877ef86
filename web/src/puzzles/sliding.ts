// The sliding puzzle.

import { select } from "../ui/controls";
import { h } from "../ui/dom";
import { Grid, rectangle } from "./grid";
import { Player, type Playground } from "./player";

const SIDES = [3, 4, 5];

export class Sliding extends Player {
  readonly element: HTMLElement;
  private readonly grid = new Grid("tiles", "The tiles", (cell) => this.act(() => this.slide(cell)));
  private side = 3;

  constructor(playground: Playground) {
    super(playground);
    const size = select(
      "Size",
      SIDES.map((side) => `${side} × ${side}`),
      0,
      (at) =>
        this.act(() => {
          this.side = SIDES[at] ?? this.side;
          return this.reach("", "");
        }),
    );
    this.element = this.layOut(
      "Click a tile to slide it towards the gap. In a solution, U, D, L and R say where the gap goes.",
      [this.grid.element],
      [h("div", { class: "row" }, size), this.usualButtons()],
    );
    this.act(() => this.reach("", ""));
  }

  protected get puzzle(): string {
    return `sliding(${this.side}, ${this.side})`;
  }

  private get tiles(): string[] {
    return this.state.split(/[ /]/);
  }

  protected draw(): void {
    const [places, { tiles }] = [rectangle(this.side, this.side), this];
    this.grid.arrange(places);
    places.forEach(([row, column], at) => {
      const [cell, isGap] = [this.grid.cells[at]!, tiles[at] === "0"];
      cell.textContent = isGap ? "" : (tiles[at] ?? "");
      cell.className = isGap ? "gap" : "";
      cell.ariaLabel = `${isGap ? "The gap" : `Tile ${tiles[at]}`}, row ${row + 1}, column ${column + 1}`;
    });
  }

  /** All the tiles between a cell and the gap slide together. */
  private async slide(cell: number): Promise<void> {
    const places = rectangle(this.side, this.side);
    const [from, to] = [places[this.tiles.indexOf("0")], places[cell]];
    if (!from || !to) return;
    const [down, across] = [to[0] - from[0], to[1] - from[1]];
    if ((down === 0) === (across === 0)) return;
    const direction = down ? (down > 0 ? "D" : "U") : across > 0 ? "R" : "L";
    await this.reach(
      this.state,
      Array<string>(Math.abs(down + across))
        .fill(direction)
        .join(" "),
    );
  }
}
