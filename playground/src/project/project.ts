/** Files that are loaded together. */
export interface Project {
  /** Its place in the menu, and its key in the browser's storage. */
  id: string;
  entry: string;
  files: ReadonlyMap<string, string>;
}

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

export const stem = (path: string): string => baseName(path).replace(/\.\w+$/, "");

/** A path without the `.` and `..` that it can do without. */
export function normal(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/").filter((each) => each !== "." && each !== "")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else parts.push(part);
  }
  return parts.join("/");
}

export const isWorkbook = (path: string): boolean => /\.(xlsx|xlsm|ods)$/i.test(path);

export const isSheet = (path: string): boolean =>
  /\.(csv|tsv|tab|txt)$/i.test(path) || isWorkbook(path);

/** The paths that a text seems to include or use as a map. */
export function pathsIn(text: string): string[] {
  const quoted = text.matchAll(
    /["']([^"'\n]{1,200}\.(?:toml|jsonc?|csv|tsv|tab|txt|xlsx|xlsm|ods|map))["']/gi,
  );
  return Array.from(quoted, (match) => match[1]!);
}

/**
 * `entry` with all that it refers to, each under the path that its includer knows it by, and the
 * paths in `given` that were not needed. A browser gives a file's name without its folder, so a
 * file that is not at its path is found by name.
 */
export function gather(entry: string, given: ReadonlyMap<string, string>) {
  const files = new Map([[baseName(entry), given.get(entry) ?? ""]]);
  const spare = new Set([...given.keys()].filter((path) => path !== entry));
  for (const [includer, text] of files) {
    for (const written of pathsIn(text)) {
      const path = normal(folderOf(includer) + written);
      const exact = normal(folderOf(entry) + path);
      const source = given.has(exact)
        ? exact
        : [...spare].find((it) => baseName(it) === baseName(path));
      if (source !== undefined && !files.has(path) && spare.delete(source)) {
        files.set(path, given.get(source)!);
      }
    }
  }
  return { files, spare: [...spare] };
}

/** A TOML text that includes more files. */
export function including(text: string, paths: readonly string[]): string {
  const quoted = paths.map((path) => JSON.stringify(path)).join(", ");
  const line = /^([ \t]*include\s*=\s*)(?:\[([^\]]*)\]|("[^"]*"|'[^']*'))/m;
  if (!line.test(text)) return `include = [${quoted}]\n${text}`;
  return text.replace(line, (_, key: string, list?: string, one?: string) => {
    const old = list ?? one ?? "";
    // A list that ends in a comment or a comma already has its last line ended.
    const joint = /(^|,)(\s|#.*\n)*$/.test(old) ? "" : ", ";
    return `${key}[${old}${joint}${quoted}]`;
  });
}
