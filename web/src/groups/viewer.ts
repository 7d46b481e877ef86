// The pictures of one group or permutation.

import { remarkOf, type Engine, type Options } from "../engine/client";
import type { Description, View } from "../engine/protocol";
import { choice, select } from "../ui/controls";
import { button, fill, h } from "../ui/dom";
import { download } from "../ui/export";
import { remarkView } from "../ui/messages";
import { scroller } from "../ui/typeset";

const VIEWS: Record<Description["kind"], [View, string][]> = {
  group: [
    ["table", "Cayley table"],
    ["graph", "Cayley graph"],
    ["lattice", "Subgroups"],
    ["classes", "Classes"],
  ],
  perm: [
    ["cycles", "Cycles"],
    ["strands", "Strands"],
  ],
};

const SMALLEST_SCALE = 0.6;

function subgroupName({ generators, order, isNormal }: Description["subgroups"][number]): string {
  return `${generators.length ? `<${generators.join(", ")}>` : "trivial"}, order ${order}${isNormal ? ", normal" : ""}`;
}

/** The picture's words in rows, for those who cannot see it. */
function transcript(picture: Document): HTMLElement {
  const rows = new Map<number, [x: number, text: string][]>();
  for (const text of picture.querySelectorAll('text:not([font-size="8"])')) {
    const [x, y] = [Number(text.getAttribute("x")), Math.round(Number(text.getAttribute("y")) / 14)];
    if (!rows.has(y)) rows.set(y, []);
    rows.get(y)?.push([x, text.textContent]);
  }
  const lines = [...rows]
    .sort(([a], [b]) => a - b)
    .map(([, row]) =>
      h(
        "li",
        {},
        row
          .sort(([a], [b]) => a - b)
          .map(([, text]) => text)
          .join("; "),
      ),
    );
  return h("ol", { class: "visually-hidden", "aria-label": "The text in the picture, row by row" }, ...lines);
}

function figure(svg: string): HTMLElement[] {
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml");
  const title = picture.querySelector("title")?.textContent ?? "";
  // As an image, it can run no script whatever names it holds.
  const image = h("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: title });
  // Below this its text could not be read, so it scrolls instead.
  image.style.minWidth = `${SMALLEST_SCALE * Number(picture.documentElement.getAttribute("width"))}px`;
  const frame = scroller("picture", image);
  const zoom = button("Full size", () => {
    zoom.ariaPressed = String(frame.classList.toggle("full-size"));
    frame.tabIndex = 0;
  });
  zoom.ariaPressed = "false";
  const save = button("Save as SVG", () => download(title, "svg", "image/svg+xml", svg));
  return [frame, transcript(picture), h("div", { class: "row" }, save, zoom)];
}

export class Viewer {
  readonly element = h("div", { class: "viewer" });
  private readonly stage = h("div", { class: "stage" });
  private view?: View;
  private cancelling = new AbortController();

  constructor(private readonly engine: Engine) {}

  /** With several expressions, the user picks among them. */
  async show(expressions: string[], options: Options, chosen: number = 0): Promise<void> {
    const expression = expressions[chosen] ?? "";
    const which =
      expressions.length > 1 && select("Answer", expressions, chosen, (at) => void this.show(expressions, options, at));
    const hadFocus = this.element.contains(document.activeElement);
    const description = await this.fetch(options, (own) => this.engine.request("describe", { expression }, own));
    if (!description) return fill(this.element, which, this.stage);
    const views = VIEWS[description.kind];
    // A group too large for a table still has its classes.
    const usual = description.kind === "perm" ? "cycles" : description.subgroups.length ? "table" : "classes";
    const isKept = views.some(([view]) => view === this.view) && usual !== "classes";
    let [view, subgroup]: [View, number | null] = [isKept && this.view ? this.view : usual, null];
    const draw = async (): Promise<void> => {
      cosets.hidden = view !== "table" || description.subgroups.length === 0;
      const svg = await this.fetch(options, (own) => this.engine.request("draw", { expression, view, subgroup }, own));
      if (svg) fill(this.stage, ...figure(svg));
    };
    const names = ["no subgroup", ...description.subgroups.map(subgroupName)];
    const cosets = select("Colour by the cosets of", names, 0, (at) => {
      subgroup = at ? at - 1 : null;
      void draw();
    });
    const picker = choice("Picture", views, (picked) => {
      this.view = view = picked;
      void draw();
    });
    picker.set(view);
    const size = h("span", { class: "hint size" }, `order ${description.order}`);
    fill(this.element, h("div", { class: "row" }, which, picker.element, cosets, size), this.stage);
    if (which && hadFocus) which.querySelector("select")?.focus();
    await draw();
  }

  /** Only the latest request may reach the stage, where its failure is shown. */
  private async fetch<T>(options: Options, request: (options: Options) => Promise<T>): Promise<T | undefined> {
    this.cancelling.abort();
    const own = (this.cancelling = new AbortController());
    options.signal?.addEventListener("abort", () => own.abort(), { signal: own.signal });
    fill(this.stage, h("p", { class: "hint" }, "Drawing…"));
    if (!this.stage.isConnected) fill(this.element, this.stage);
    try {
      return await request({ ...options, signal: own.signal });
    } catch (error) {
      if (!own.signal.aborted) fill(this.stage, h("div", { role: "alert" }, remarkView(remarkOf(error))));
      return undefined;
    }
  }
}
