// The Chromium that is installed, and the page and the command that are built.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const PAGE = join(ROOT, "web/dist/permlog.html");
export const PAGE_AS_FILE = pathToFileURL(PAGE).href;

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const folders = (process.env["PATH"] ?? "").split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env["CHROMIUM"] ?? paths.find((each) => existsSync(each));
  if (!path) throw new Error("put chromium on the path, or set CHROMIUM to its program");
  return path;
}

export const launchOptions = { executablePath: findChromium(), args: ["--disable-quic"] };
