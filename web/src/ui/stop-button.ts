// The button that ends all work. It shows only while there is some.

import { Engine } from "../engine/client";
import { icon } from "./controls";
import { button } from "./dom";

/** Quicker work would only make it flicker. */
const DELAY_MS = 150;

export function stopButton(beforeStopping: () => void): HTMLButtonElement {
  const stop = (): void => {
    beforeStopping();
    Engine.busy.forEach((engine) => engine.stop());
  };
  const element = button([icon("stop"), "Stop"], stop, { class: "stop", hidden: true });
  let timer: number | undefined;
  Engine.onActivity = () => {
    if (document.body.classList.toggle("busy", Engine.busy.size > 0)) {
      timer ??= window.setTimeout(() => (element.hidden = false), DELAY_MS);
    } else {
      clearTimeout(timer);
      [element.hidden, timer] = [true, undefined];
    }
  };
  return element;
}
