// Ways out of the page: the clipboard and downloads.

import { h } from "./dom";
import { dialog, notify } from "./messages";

export async function copy(text: string, what: string, remark: string = ""): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify(`Copied the ${what}. ${remark}`);
  } catch {
    // A page that is served without HTTPS has no clipboard.
    const field = h("textarea", { class: "code", readonly: true, rows: 6, "aria-label": what }, text);
    dialog(`Copy the ${what}`, field, remark && h("p", {}, remark));
    field.select();
  }
}

export function download(title: string, extension: string, type: string, text: string): void {
  const name =
    title
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "")
      .slice(0, 80) || "permlog";
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: `${name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
