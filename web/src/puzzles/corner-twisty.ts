// The corner-twisting cube, whose state is a permutation of its corners and faces.

import { entry } from "../ui/controls";
import { button, fill, h, svg } from "../ui/dom";
import { Player, type Playground } from "./player";

const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7];
/** Each face's row and column in the net. */
const FACES = { u: "1 / 2", l: "2 / 1", f: "2 / 2", r: "2 / 3", b: "2 / 4", d: "3 / 2" };

/** A corner's bits say whether it is at the right, at the top and at the back. In hundredths of the picture. */
function spot(corner: number): [x: number, y: number] {
  const [right, up, back] = [corner & 1, (corner >> 1) & 1, corner >> 2];
  return [10 + 54 * right + 26 * back, 90 - 56 * up - 24 * back];
}

function frame(): SVGElement {
  const edges = CORNERS.flatMap((from) => [1, 2, 4].filter((bit) => !(from & bit)).map((bit) => [from, from | bit]));
  const lines = edges.map((ends) =>
    svg("polyline", { points: ends.map(spot).join(" "), class: ends.includes(4) ? "behind" : "" }),
  );
  return svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, ...lines);
}

export class CornerTwisty extends Player {
  readonly element: HTMLElement;
  private readonly places = new Map<string, HTMLElement>();
  private readonly cycles = h("output", { class: "cycles", "aria-label": "The permutation so far" });

  constructor(playground: Playground) {
    super(playground);
    const corners = CORNERS.map((corner) => {
      const element = button("", () => this.move(`r${corner}`));
      [element.style.left, element.style.top] = [`${spot(corner)[0]}%`, `${spot(corner)[1]}%`];
      this.places.set(String(corner), element);
      return element;
    });
    const faces = Object.entries(FACES).map(([face, area]) => {
      const element = h("div");
      element.style.gridArea = area;
      this.places.set(face, element);
      return element;
    });
    const target = entry("Find twists that make", "Find", "(b d f)", (perm) =>
      this.act(() => this.find(`word(${this.puzzle}, ${perm})`, "()")),
    );
    target.input.value = "(b d f)";
    this.element = this.layOut(
      "Click a corner to twist the cube a third of a turn about it. Each place shows the piece that is now there.",
      [
        h("div", { class: "corners", role: "group", "aria-label": "Corners" }, frame(), ...corners),
        h("div", { class: "faces", role: "group", "aria-label": "Faces" }, ...faces),
      ],
      [h("p", {}, h("span", { class: "hint" }, "So far: "), this.cycles), this.usualButtons(), target.element],
    );
    this.act(() => this.reach("", ""));
  }

  protected get puzzle(): string {
    return "corner_twisty";
  }

  protected async draw(): Promise<void> {
    const places = [...this.places.keys()];
    const undone = `${this.applyQuery(this.state, "")}^-1`;
    const { value } = await this.ask(`findall(Y, (member(X, [${places.join(", ")}]), image(${undone}, X, Y)))`);
    this.cycles.textContent = this.state;
    places.forEach((place, at) => {
      const [element, piece] = [this.places.get(place)!, String((value as (string | number)[])[at])];
      const isCorner = element instanceof HTMLButtonElement;
      const unseen = (words: string): HTMLElement => h("span", { class: "visually-hidden" }, words);
      const label = isCorner ? [unseen(", twist "), `r${place}`] : [` at ${place}`];
      fill(element, unseen(isCorner ? "Corner " : "Face "), h("b", {}, piece), h("small", {}, ...label));
      element.classList.toggle("moved", piece !== place);
    });
  }
}
