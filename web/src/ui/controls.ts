// Controls that several parts of the page share.

import { button, fill, h, newId, svg, type Child } from "./dom";

const ICONS = {
  run: "M7 5v14l12-7z",
  stop: "M7 7h10v10H7z",
  add: "M12 5v14M5 12h14",
  remove: "M6 6l12 12M18 6L6 18",
  up: "M12 19V5M6 11l6-6 6 6",
  down: "M12 5v14M6 13l6 6 6-6",
  first: "M6 5v14M18 6l-6 6 6 6",
  back: "M15 6l-6 6 6 6",
  next: "M9 6l6 6-6 6",
};

export function icon(name: keyof typeof ICONS): SVGElement {
  return svg(
    "svg",
    { class: `icon ${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}

export function iconButton(name: keyof typeof ICONS, label: string, act: () => unknown): HTMLButtonElement {
  return button(icon(name), act, { class: "plain square", "aria-label": label, title: label });
}

export interface Choice<T> {
  element: HTMLElement;
  set: (value: T) => void;
}

/** Radio buttons, drawn as one bar. */
export function choice<T extends string>(label: string, options: [T, Child][], choose: (value: T) => void): Choice<T> {
  const name = newId();
  const radios = options.map(([value], at) => {
    const radio = h("input", { type: "radio", name, value, checked: at === 0 });
    // Unlike `change`, this also comes when the user confirms the default.
    radio.addEventListener("click", () => choose(value));
    return radio;
  });
  const labels = options.map(([, text], at) => h("label", {}, radios[at], h("span", {}, text)));
  return {
    element: h("div", { class: "choice", role: "radiogroup", "aria-label": label }, ...labels),
    set: (value) => radios.forEach((radio) => (radio.checked = radio.value === value)),
  };
}

export function select(label: string, options: string[], chosen: number, choose: (index: number) => void): HTMLElement {
  const list = h("select");
  options.forEach((text, at) => list.add(new Option(text, undefined, at === chosen, at === chosen)));
  list.addEventListener("change", () => choose(list.selectedIndex));
  return h("label", { class: "field" }, h("span", {}, label), list);
}

/** Phones must not correct or capitalise mathematics. */
export const VERBATIM = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };

export interface Entry {
  element: HTMLFormElement;
  input: HTMLInputElement;
}

/** One line of text, with a button to submit it. */
export function entry(label: string, action: string, placeholder: string, submit: (text: string) => unknown): Entry {
  const input = h("input", { type: "text", class: "code", required: true, placeholder, ...VERBATIM });
  const field = h("label", { class: "field wide" }, h("span", {}, label), input);
  const element = h("form", { class: "row" }, field, h("button", {}, action));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    void submit(input.value);
  });
  return { element, input };
}

export interface Tabs {
  list: HTMLElement;
  panels: HTMLElement[];
  show: (index: number) => void;
}

/** `open` gives a tab's content, each time that it is shown. */
export function tabs(label: string, pages: [name: string, open: () => HTMLElement][]): Tabs {
  const panels = pages.map(() => h("div", { role: "tabpanel", id: newId() }));
  const buttons = pages.map(([name], at) =>
    button(name, () => show(at), { role: "tab", id: newId(), "aria-controls": panels[at]?.id }),
  );
  function show(index: number): void {
    buttons.forEach((tab, at) => {
      const panel = panels[at]!;
      tab.setAttribute("aria-selected", String(at === index));
      tab.tabIndex = at === index ? 0 : -1;
      panel.setAttribute("aria-labelledby", tab.id);
      panel.hidden = at !== index;
    });
    const content = pages[index]![1]();
    if (content.parentNode !== panels[index]) fill(panels[index]!, content);
  }
  const list = h("div", { role: "tablist", "aria-label": label }, ...buttons);
  list.addEventListener("keydown", (event) => {
    const at = buttons.indexOf(event.target as HTMLButtonElement);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const index = (to + buttons.length) % buttons.length;
    show(index);
    buttons[index]?.focus();
  });
  show(0);
  return { list, panels, show };
}

/** Makes its content on first use. */
export function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}
