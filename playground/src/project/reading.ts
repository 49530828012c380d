// From the files that a user chose to their texts.

import { MOST_MEGABYTES, unpack } from "./archive";
import { fromBytes } from "./bytes";
import { isSheet, isWorkbook } from "./project";

export const isArchive = (file: File): boolean => /\.zip$/i.test(file.name);

/** The text for the editor, if it is UTF-8, or UTF-16 with a mark. */
function unicode(bytes: Uint8Array): string | undefined {
  const mark = `${bytes[0]} ${bytes[1]}`;
  const encoding = { "255 254": "utf-16le", "254 255": "utf-16be" }[mark] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Any other sheet is left to the library, which reads it in the encoding that its include states. */
function textOf([path, bytes]: [string, Uint8Array]): [string, string] {
  const known = isWorkbook(path) ? undefined : unicode(bytes);
  if (known === undefined && isSheet(path)) return [path, fromBytes(bytes)];
  const text = known ?? new TextDecoder("windows-1252").decode(bytes);
  if (text.includes("\0")) throw new Error(`${path} is not a text file.`);
  return [path, text.replace(/\r\n?/g, "\n")];
}

/** A file's text, or an archive's texts, by path. It throws a sentence for the user. */
export async function read(file: File): Promise<[string, string][]> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new Error(`${file.name} is larger than ${MOST_MEGABYTES} MB.`);
  }
  if (/\.(xls|xlsb|numbers)$/i.test(file.name)) {
    throw new Error(`${file.name} cannot be read as it is. Save it as .xlsx or .ods.`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  return isArchive(file) ? unpack(file.name, bytes).map(textOf) : [textOf([file.name, bytes])];
}
