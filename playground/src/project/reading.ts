// From the files that a user chose to their texts.

import { MOST_MEGABYTES, unpack } from "./archive";

export const isArchive = (file: File): boolean => /\.zip$/i.test(file.name);

/** Text as editors and spreadsheets save it: UTF-8, UTF-16 with a mark, or else Windows-1252. */
function decode(bytes: Uint8Array): string {
  const mark = `${bytes[0]} ${bytes[1]}`;
  const encoding = { "255 254": "utf-16le", "254 255": "utf-16be" }[mark] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

function textOf([path, bytes]: [string, Uint8Array]): [string, string] {
  const text = decode(bytes);
  if (text.includes("\0")) throw new Error(`${path} is not a text file.`);
  return [path, text.replace(/\r\n?/g, "\n")];
}

/** A file's text, or an archive's texts, by path. It throws a sentence for the user. */
export async function read(file: File): Promise<[string, string][]> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new Error(`${file.name} is larger than ${MOST_MEGABYTES} MB.`);
  }
  if (/\.(xlsx?|ods|numbers)$/i.test(file.name)) {
    throw new Error(`${file.name} is a workbook. Save each of its sheets as CSV.`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  return isArchive(file) ? unpack(file.name, bytes).map(textOf) : [textOf([file.name, bytes])];
}
