// Telling the user things: the engine's remarks, passing notices, dialogs, and words for a screen reader.

import type { Remark } from "../engine/protocol";
import { iconButton } from "./controls";
import { button, fill, h, newId, prose, type Child } from "./dom";

const LEVELS = { error: "Error", limit: "Gave up", warning: "Warning", note: "Note" };

export function remarkView({ level, message, help }: Remark): HTMLElement {
  return h(
    "div",
    { class: `remark ${level}` },
    h("p", {}, h("strong", {}, `${LEVELS[level]}: `), ...prose(message)),
    ...(help?.split("\n") ?? []).map((line) => h("p", { class: "hint" }, ...prose(line))),
  );
}

const spoken = h("div", { class: "visually-hidden", role: "status" });
const notices = h("div", { class: "notices", role: "status" });

export const liveRegions = [spoken, notices];

export function speak(text: string): void {
  fill(spoken, h("p", {}, text));
}

/** With an action, it stays until it is dismissed or replaced. */
export function notify(text: string, action?: [label: string, act: () => void]): void {
  const dismiss = (): void => notice.remove();
  const act = (): void => {
    dismiss();
    action?.[1]();
  };
  const notice = h(
    "div",
    { class: "notice" },
    h("span", {}, text),
    action && button(action[0], act),
    iconButton("remove", "Dismiss", dismiss),
  );
  fill(notices, notice);
  if (!action) setTimeout(dismiss, 3000 + 60 * text.length);
}

export function dialog(title: string, ...content: Child[]): HTMLDialogElement {
  const heading = h("h2", { id: newId() }, title);
  const top = h(
    "div",
    { class: "dialog-top" },
    heading,
    iconButton("remove", "Close", () => element.close()),
  );
  const element: HTMLDialogElement = h("dialog", { "aria-labelledby": heading.id }, top, ...content);
  element.addEventListener("close", () => element.remove());
  document.body.append(element);
  element.showModal();
  return element;
}
