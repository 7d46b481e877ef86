// Builds the page as one file, `dist/permlog.html`, that needs nothing else.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";

/** Keeps only the fonts that the engine's LaTeX uses, each in one format. */
function fewFonts(): Plugin {
  const used = /KaTeX_(AMS-Regular|Main-Regular|Math-Italic|Size\d-Regular|Typewriter-Regular)\.woff2/;
  return {
    name: "few-fonts",
    enforce: "pre",
    transform: (css, id) =>
      id.endsWith("katex.min.css")
        ? css.replace(/@font-face\{[^}]*\}/g, (face) =>
            used.test(face) ? face.replace(/,url\([^)]*\) format\([^)]*\)/g, "") : "",
          )
        : null,
  };
}

function policy(script: string): string {
  const hash = createHash("sha256").update(script).digest("base64");
  return [
    "default-src 'none'",
    `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "font-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

/** Puts the script, the styles, the engine and the libraries' licences into the HTML. */
function oneFile(): Plugin {
  return {
    name: "one-file",
    enforce: "post",
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        const take = (ending: string): string => {
          const [name, file] = Object.entries(bundle).find(([name]) => name.endsWith(ending)) ?? [];
          if (!name || !file) throw new Error(`the build made no ${ending} file`);
          delete bundle[name];
          return file.type === "chunk" ? file.code : Buffer.from(file.source).toString();
        };
        const script = take(".js").replace(/<(?=\/script|!--)/gi, "\\x3C");
        const engine = gzipSync(readFileSync("target/bindings/permlog_web_bg.wasm"), { level: 9 });
        const head = `<meta http-equiv="Content-Security-Policy" content="${policy(script)}"><style>${take(".css")}</style>`;
        const tail = [
          `<script type="text/plain" id="licences">${take(".md")}</script>`,
          `<script type="text/plain" id="engine">${engine.toString("base64")}</script>`,
          `<script type="module">${script}</script>`,
        ].join("\n");
        const source = take(".html")
          .replace(/<script [^>]*><\/script>/, "")
          .replace(/<link rel="stylesheet"[^>]*>/, () => head)
          .replace("</body>", () => `${tail}</body>`);
        this.emitFile({ type: "asset", fileName: "permlog.html", source });
      },
    },
  };
}

export default defineConfig({
  plugins: [fewFonts(), oneFile()],
  build: { assetsInlineLimit: () => true, modulePreload: false, license: true, chunkSizeWarningLimit: 1000 },
});
