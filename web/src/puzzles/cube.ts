// The 2x2x2 and 3x3x3 cubes, as a net to paint and a view of three faces.

import { ifAllowed } from "../storage/store";
import { choice } from "../ui/controls";
import { button, counted, fill, h, svg } from "../ui/dom";
import { remarkView } from "../ui/messages";
import { Grid, rectangle, type Place } from "./grid";
import { Player, quoted, type Playground } from "./player";

/** In the order of a state's stickers, each with its place in the net. */
const FACES: [name: string, place: Place][] = [
  ["Up", [0, 1]],
  ["Right", [1, 2]],
  ["Front", [1, 1]],
  ["Down", [2, 1]],
  ["Left", [1, 0]],
  ["Back", [1, 3]],
];

const COLOURS: Record<string, string> = { W: "white", R: "red", G: "green", Y: "yellow", O: "orange", B: "blue" };
/** A facelet string names a colour by its face. */
const OF_FACES: Record<string, string> = { U: "W", F: "G", D: "Y", L: "O" };
const BLANK = "?";

function colourOf(letter: string): string {
  return COLOURS[OF_FACES[letter] ?? letter] ?? "unpainted";
}

export class Cube extends Player {
  readonly element: HTMLElement;
  private readonly net = new Grid("net", "The stickers", (sticker) => this.paint(sticker, this.brush));
  private readonly solid = svg("svg", { class: "solid", "aria-hidden": "true" });
  private brush = "W";

  constructor(
    playground: Playground,
    private readonly size: 2 | 3,
  ) {
    super(playground);
    const places = FACES.flatMap(([, [down, across]]) =>
      rectangle(size, size).map(([row, column]): Place => [down * size + row, across * size + column]),
    );
    this.net.arrange(places);
    this.net.cells.forEach((cell, at) => {
      cell.dataset["edges"] = `${places[at]![0] % size ? "" : "top"} ${places[at]![1] % size ? "" : "left"}`;
    });
    this.net.element.addEventListener("keydown", (event) => this.type(event));
    this.solid.setAttribute("viewBox", `${-0.9 * size} -0.1 ${1.8 * size} ${2 * size + 0.2}`);
    const turns = ["", "'", "2"].flatMap((amount) =>
      FACES.map(([[face]]) => button(face + amount, () => this.move(face + amount), { class: "code" })),
    );
    const swatches = Object.entries(COLOURS).map(([letter, name]): [string, HTMLElement] => [
      letter,
      h("span", { class: `swatch ${name}`, role: "img", "aria-label": name }, letter),
    ]);
    const palette = choice("Paint", swatches, (letter) => (this.brush = letter));
    palette.element.classList.add("palette");
    this.element = this.layOut(
      "Turn the faces, or copy a real cube: pick a colour and click its stickers in the net, or type their letters.",
      [
        this.solid,
        this.net.element,
        h(
          "div",
          { class: "row" },
          palette.element,
          button("Clear", () => this.clear()),
        ),
      ],
      [
        h("div", { class: "turns", role: "group", "aria-label": "Turns" }, ...turns),
        this.usualButtons(() => this.solved),
      ],
    );
    // Painting a real cube is slow work, so it outlasts a reload. It may not be a whole state yet.
    const kept = ifAllowed(() => sessionStorage.getItem(this.key));
    this.act(() => this.reach(this.solved, "").then(() => (kept ? this.set(kept) : undefined)));
  }

  private get key(): string {
    return `permlog.${this.puzzle}`;
  }

  /** The engine would take cycles for a permutation of numbered stickers, which the page does not show. */
  protected override async reach(start: string, word: string): Promise<void> {
    if (/^\s*[([]\s*\d/.test(start)) throw new Error("a cube takes the letters of its stickers, or moves like `R U'`");
    await super.reach(start, word);
  }

  protected get puzzle(): string {
    return `cube${this.size}`;
  }

  private get solved(): string {
    return Object.keys(COLOURS)
      .map((letter) => letter.repeat(this.size ** 2))
      .join(" ");
  }

  private get stickers(): string[] {
    return [...this.state.toUpperCase().replaceAll(" ", "")];
  }

  /** Painting needs one letter for each sticker, and the same letters as the palette. */
  protected override async set(state: string): Promise<void> {
    const letters = state.includes("(") ? ((await this.ask(`stickers(${quoted(state)})`)).value as string) : state;
    const isOfFaces = /^[URFDLB ]*$/.test(letters);
    await super.set(isOfFaces ? letters.replace(/[UFDL]/g, (face) => OF_FACES[face] ?? face) : letters);
  }

  protected override async solve(): Promise<void> {
    const blank = this.stickers.filter((letter) => letter === BLANK).length;
    if (blank === 0) return super.solve();
    this.say(remarkView({ level: "note", message: `${counted(blank, "sticker")} still to paint` }));
  }

  protected draw(): void {
    const { size, stickers } = this;
    const face = rectangle(size, size);
    ifAllowed(() => sessionStorage.setItem(this.key, this.state));
    this.net.cells.forEach((cell, at) => {
      const [letter, [row, column]] = [stickers[at] ?? BLANK, face[at % face.length]!];
      const name = FACES[Math.floor(at / face.length)]![0];
      cell.textContent = letter;
      cell.className = colourOf(letter);
      cell.ariaLabel = `${name} face, row ${row + 1}, column ${column + 1}: ${colourOf(letter)}, ${letter}`;
    });
    // Each matrix takes a face's columns and rows to the isometric view: up, right and front.
    const matrices = [`.87 .5 -.87 .5 0 0`, `.87 -.5 0 1 0 ${size}`, `.87 .5 0 1 ${-0.87 * size} ${size / 2}`];
    const faces = matrices.map((matrix, number) => {
      const squares = face.map(([y, x], at) =>
        svg("rect", { x, y, width: 1, height: 1, class: colourOf(stickers[number * face.length + at] ?? BLANK) }),
      );
      return svg("g", { transform: `matrix(${matrix})` }, ...squares);
    });
    fill(this.solid, ...faces);
  }

  private repaint(change: (letter: string, at: number) => string): void {
    const inFaces = new RegExp(`.{${this.size ** 2}}(?!$)`, "g");
    this.act(() => this.set(this.stickers.map(change).join("").replace(inFaces, "$& ")));
  }

  private paint(sticker: number, colour: string): void {
    this.repaint((letter, at) => (at === sticker ? colour : letter));
  }

  /** The centres stay, to show how to hold the cube. */
  private clear(): void {
    this.repaint((letter, at) => (this.size === 3 && at % 9 === 4 ? letter : BLANK));
  }

  private type(event: KeyboardEvent): void {
    const [letter, sticker] = [event.key.toUpperCase(), this.net.focused];
    if (!(letter in COLOURS) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.paint(sticker, letter);
    this.net.cells[sticker + 1]?.focus();
  }
}
