// A whole project as one file, which the command line runs once it is unpacked.

import { strToU8, unzipSync, zipSync } from "fflate";

import { contentsOf } from "./bytes";
import { isSheet, normal, type Project } from "./project";

export const MOST_MEGABYTES = 16;
export const KINDS = [
  "toml",
  "json",
  "jsonc",
  "csv",
  "tsv",
  "tab",
  "txt",
  "xlsx",
  "xlsm",
  "ods",
  "map",
];

/** The entry comes first, and lies deep enough for every `..` to stay inside. */
export function pack({ entry, files }: Project): Uint8Array<ArrayBuffer> {
  const climbs = [...files.keys()].map((path) => normal(path).match(/\.\.\//g)?.length ?? 0);
  const folder = "game/".repeat(Math.max(...climbs));
  const paths = new Set([entry, ...files.keys()]);
  const packed = [...paths].map((path) => {
    const contents = contentsOf(files.get(path) ?? "");
    if (typeof contents !== "string") return [normal(folder + path), contents];
    // Without the mark, Excel would not read a sheet as UTF-8.
    const text = (isSheet(path) ? "\ufeff" : "") + contents;
    return [normal(folder + path), strToU8(text)];
  });
  return new Uint8Array(zipSync(Object.fromEntries(packed)));
}

/** The files that a project can use, by path. */
export function unpack(name: string, bytes: Uint8Array): [string, Uint8Array][] {
  let size = 0;
  const filter = (file: { name: string; originalSize: number }) => {
    const kind = file.name.split(".").at(-1)?.toLowerCase() ?? "";
    if (!KINDS.includes(kind) || file.name.startsWith("__MACOSX/")) return false;
    size += file.originalSize;
    return size <= 4 * MOST_MEGABYTES * 2 ** 20;
  };
  let files;
  try {
    files = Object.entries(unzipSync(bytes, { filter }));
  } catch {
    throw new Error(`${name} is damaged, or is not a zip file.`);
  }
  if (size > 4 * MOST_MEGABYTES * 2 ** 20) {
    throw new Error(`${name} unpacks to more than ${4 * MOST_MEGABYTES} MB.`);
  }
  if (files.length === 0) throw new Error(`${name} holds no TOML, JSON or CSV file.`);
  return files.map(([path, file]) => [normal(path.replaceAll("\\", "/")), file]);
}
