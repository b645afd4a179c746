// Packs the page, its styles, its font and the WebAssembly into dist/hanoi.html.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const MOST_BYTES = 1_000_000;
const DIST = "../../../dist";

const wasmBytes = {
  name: "wasm-bytes",
  setup(bundler) {
    const contents = gzipSync(readFileSync("wasm/hanoi_web_bg.wasm"), { level: 9 });
    bundler.onResolve({ filter: /^#wasm-bytes$/ }, ({ path }) => ({ path, namespace: "bytes" }));
    bundler.onLoad({ filter: /./, namespace: "bytes" }, () => ({ contents, loader: "binary" }));
  },
};

async function bundle(entry) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    format: "esm",
    target: ["chrome111", "firefox120", "safari17"],
    loader: { ".woff2": "dataurl" },
    plugins: [wasmBytes],
  });
  return outputFiles[0].text;
}

const [script, style] = await Promise.all([bundle("src/main.ts"), bundle("styles/page.css")]);
const hash = createHash("sha256").update(script).digest("base64");
// The browser itself then refuses any request, and any script but this one.
const policy = `default-src 'none'; script-src 'sha256-${hash}' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; font-src data:; img-src data:`;
const fontLicence = readFileSync("node_modules/@fontsource-variable/inter/LICENSE", "utf8");
const head = `<meta http-equiv="Content-Security-Policy" content="${policy}">
<style>${style}
/* The font: ${fontLicence} */</style>`;

const page = readFileSync("index.html", "utf8")
  .replace("<!-- head -->", () => head)
  .replace("<!-- script -->", () => `<script type="module">${script}</script>`);
const bytes = Buffer.byteLength(page);
if (bytes > MOST_BYTES) throw new Error(`the page is ${bytes} bytes, over ${MOST_BYTES}`);
mkdirSync(DIST, { recursive: true });
writeFileSync(`${DIST}/hanoi.html`, page);
console.log(`wrote dist/hanoi.html, ${Math.round(bytes / 1000)} kB`);
