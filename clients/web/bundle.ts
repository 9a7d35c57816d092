/** Bundles the pages into build/pages, or with `--embed FILE` into one C++ source. */
import { hash } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join, parse } from "node:path";
import { parseArgs } from "node:util";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { build, type Metafile } from "esbuild";

interface Asset {
  path: string;
  type: string;
  body: Uint8Array;
}

const CLIENTS = join(import.meta.dirname, "..");

const PAGES: Record<string, string> = {
  player: "/",
  screen: "/screen",
  overlay: "/overlay",
  host: "/host",
};

const TYPES: Record<string, string> = {
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
};

function entryOf(page: string): string {
  return `web/src/${page}/main.tsx`;
}

/** An output and all that it imports statically, so that the browser asks for them at once. */
function withImports(outputs: Metafile["outputs"], file: string): string[] {
  const imports = outputs[file].imports.filter(({ kind }) => kind === "import-statement");
  return [...new Set([file, ...imports.flatMap(({ path }) => withImports(outputs, path))])];
}

/** Links are relative, so that the pages work under a proxy's sub-path. */
function html(outputs: Metafile["outputs"], page: string): string {
  const files = Object.keys(outputs);
  const script = files.find((file) => outputs[file].entryPoint === entryOf(page));
  if (!script) throw new Error(`no bundle for ${page}`);
  const style = outputs[script].cssBundle;
  return [
    '<!doctype html><html lang="en"><head><meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">',
    "<title>ballworld</title>",
    `<link rel="icon" href="${files.find((file) => parse(file).name.startsWith("icon-") && extname(file) === ".svg")}">`,
    style ? `<link rel="stylesheet" href="${style}">` : "",
    ...withImports(outputs, script).map((file) => `<link rel="modulepreload" href="${file}">`),
    `<script type="module" src="${script}"></script></head>`,
    '<body><div id="app"></div><noscript>ballworld needs JavaScript.</noscript></body></html>',
  ].join("");
}

async function bundle(): Promise<Asset[]> {
  const pages = Object.keys(PAGES);
  const { outputFiles, metafile } = await build({
    absWorkingDir: CLIENTS,
    entryPoints: [
      ...pages.map((page) => ({ in: entryOf(page), out: page })),
      { in: "web/icon.svg", out: "icon" },
    ],
    entryNames: "[name]-[hash]",
    loader: { ".svg": "copy" },
    outdir: "assets",
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    charset: "utf8",
    target: ["chrome100", "firefox105", "safari15.4"],
    metafile: true,
    write: false,
  });
  return [
    ...pages.map((page) => ({
      path: PAGES[page],
      type: "text/html; charset=utf-8",
      body: Buffer.from(html(metafile.outputs, page)),
    })),
    ...outputFiles.map(({ path, contents }) => ({
      path: `/assets/${basename(path)}`,
      type: TYPES[extname(path)],
      body: contents,
    })),
  ];
}

function cppBytes(bytes: Uint8Array): string {
  const escaped = Array.from(bytes, (byte) => `\\${byte.toString(8)}`).join("");
  return `{"${escaped}", ${bytes.length}}`;
}

function cppSource(assets: Asset[]): string {
  const rows = assets.map(({ path, type, body }) => {
    const digest = hash("sha256", body).slice(0, 20);
    const forms = [body, gzipSync(body, { level: 9 }), brotliCompressSync(body)].map(cppBytes);
    return `{"${path}", "${type}", "${digest}", ${forms.join(",\n")}}`;
  });
  return `#include "server/net/assets.hpp"
std::span<const ballworld::server::Asset> ballworld::server::embedded_assets() {
static constexpr Asset kAssets[] = {${rows.join(",\n")}};
return kAssets;
}
`;
}

function writeFolder(folder: string, assets: Asset[]): void {
  rmSync(folder, { recursive: true, force: true });
  for (const { path, body } of assets) {
    const file = join(folder, extname(path) ? path : `${path.slice(1) || "index"}.html`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, body);
  }
}

const { embed } = parseArgs({ options: { embed: { type: "string" } } }).values;
const assets = await bundle();
if (embed) writeFileSync(embed, cppSource(assets));
else writeFolder(join(CLIENTS, "../build/pages"), assets);
