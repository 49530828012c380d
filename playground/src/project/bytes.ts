// A project's files are strings. One that the library must get as it was saved, such as a
// workbook, is a zero character, which no text holds, and then its bytes in Base64.

export const isBytes = (contents: string): boolean => contents.startsWith("\0");

export const fromBytes = (bytes: Uint8Array): string =>
  `\0${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`;

/** A file as the library takes it, and as it is downloaded. */
export function contentsOf(contents: string): string | Uint8Array<ArrayBuffer> {
  if (!isBytes(contents)) return contents;
  return Uint8Array.from(atob(contents.slice(1)), (char) => char.charCodeAt(0));
}

export const allContents = (files: ReadonlyMap<string, string>) =>
  Object.fromEntries([...files].map(([path, file]) => [path, contentsOf(file)]));
