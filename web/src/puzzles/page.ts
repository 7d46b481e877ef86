// The tab of puzzles to play.

import { once, tabs } from "../ui/controls";
import { h } from "../ui/dom";
import { CornerTwisty } from "./corner-twisty";
import { Cube } from "./cube";
import { Lights } from "./lights";
import type { Playground } from "./player";
import { Sliding } from "./sliding";

export function puzzlesPage(playground: Playground): HTMLElement {
  const { list, panels } = tabs("Puzzles", [
    ["Lights Out", once(() => new Lights(playground).element)],
    ["2x2x2", once(() => new Cube(playground, 2).element)],
    ["3x3x3", once(() => new Cube(playground, 3).element)],
    ["Corner twists", once(() => new CornerTwisty(playground).element)],
    ["Sliding", once(() => new Sliding(playground).element)],
  ]);
  list.classList.add("pills");
  return h("div", { class: "stack" }, h("h2", {}, "Play a puzzle"), list, ...panels);
}
