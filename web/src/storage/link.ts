// A worksheet in a URL's fragment, which a browser never sends to a server.

import { fromBase64, toBase64 } from "../base64";
import { decode, encode, type Sheet } from "./sheet";

const MARK = "#worksheet=";
/** A short link must not unpack into more than the page can hold. */
const MOST_BYTES = 2_000_000;
const MOST_CELLS = 1000;

export async function linkTo(sheet: Sheet): Promise<string> {
  const json = new Blob([encode(sheet)]);
  if (json.size > MOST_BYTES || sheet.cells.length > MOST_CELLS) {
    throw new Error("it is too long for a link; download it instead");
  }
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const text = toBase64(new Uint8Array(packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return location.href.split("#")[0] + MARK + text;
}

export function isLink(fragment: string): boolean {
  return fragment.startsWith(MARK);
}

export async function sheetOfLink(fragment: string): Promise<Sheet> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new RangeError();
      stream.enqueue(chunk);
    },
  });
  let json: string;
  try {
    const packed = fromBase64(fragment.slice(MARK.length).replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    json = await new Response(bytes).text();
  } catch {
    throw new Error(size > MOST_BYTES ? "it is too long" : "it is cut short or damaged; ask for it again");
  }
  const { sheet } = decode(json);
  if (sheet.cells.length > MOST_CELLS) throw new Error("it is too long");
  return sheet;
}
