// A worksheet as a script for `permlog run`. Comments mark its cells, so that it opens as it was.

import { Engine } from "../engine/client";
import type { Cell, Context, Order } from "../engine/protocol";
import { checkVersion, emptySheet, VERSION, type Sheet } from "./sheet";

const HEADING =
  /^%\spermlog\sworksheet,\sversion\s(\d+):(.*)\n(?::-\sproduct_order\((left_to_right|right_to_left)\)\.[ \t]*\n)?/;
const MARK = /^%%[^\S\n](question|program)[ \t]*$/gm;
const MOST_BYTES = 5_000_000;

/** The worksheet's own engine may be busy for ever. */
async function withEngine<T>(use: (engine: Engine) => Promise<T>): Promise<T> {
  const engine = new Engine();
  try {
    return await use(engine);
  } finally {
    engine.retire();
  }
}

/** A cell's context tells which operators it is read with. */
export function scriptOf({ title, order }: Sheet, cells: [Cell, Context][]): Promise<string> {
  return withEngine(async (engine) => {
    let script = `% permlog worksheet, version ${VERSION}: ${title}`.trimEnd() + "\n";
    if (order) script += `:- product_order(${order}).\n`;
    for (const [cell, context] of cells) {
      const text = await engine.request("script", { cell }, { context });
      script += `\n%% ${cell.kind}\n${text.trimEnd().replace(MARK, " $&")}\n`;
    }
    return script;
  });
}

/** It becomes a question cell again only if that means the same, since the file may have been edited. */
async function cellOf(kind: string | undefined, script: string, engine: Engine): Promise<Cell> {
  const bare = script.replace(/^\?- /gm, "");
  for (const text of kind === "question" ? [bare.replace(/\.(?= %|$)/gm, ""), bare, script] : []) {
    const cell: Cell = { kind: "question", text };
    if ((await engine.request("script", { cell })) === script) return cell;
  }
  return { kind: "program", text: script };
}

function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    // Unlike `File.text`, this honours a byte order mark.
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error("it cannot be read"));
    reader.readAsText(file);
  });
}

/** Any other script stays in one cell, where its directives reach as far as they do in the file. */
export async function sheetOfFile(file: File): Promise<Sheet> {
  if (file.size > MOST_BYTES) throw new Error("it is over 5 MB; `permlog run` takes larger files");
  const text = (await textOf(file)).replace(/\r\n?/g, "\n");
  if (text.includes("\0")) throw new Error("it is not a text file");
  const heading = HEADING.exec(text);
  if (!heading) {
    return {
      ...emptySheet(),
      title: file.name.replace(/\.\w+$/, ""),
      cells: [{ kind: "program", text: text.trimEnd() }],
    };
  }
  checkVersion(Number(heading[1]));
  const parts = [undefined, ...text.slice(heading[0].length).split(MARK)];
  return withEngine(async (engine) => {
    const cells: Cell[] = [];
    for (let at = 0; at < parts.length; at += 2) {
      const script = parts[at + 1]?.replace(/^\n/, "").trimEnd();
      if (script) cells.push(await cellOf(parts[at], script, engine));
    }
    return {
      ...emptySheet(),
      title: heading[2]?.trim() ?? "",
      order: (heading[3] as Order | undefined) ?? null,
      cells,
    };
  });
}
