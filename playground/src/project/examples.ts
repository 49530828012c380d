import { sentence } from "../format";
import { crowd } from "./crowd";
import { baseName, gather, type Project } from "./project";

const found = import.meta.glob<string>(
  ["../../examples/*.toml", "../../../examples/*.{toml,json,csv,map}"],
  { query: "?raw", import: "default", eager: true },
);
const texts = new Map(Object.entries(found).map(([path, text]) => [baseName(path), text]));

export const FIRST_EXAMPLE = "example:workshop.toml";

interface Example {
  title: string;
  project: () => Project;
}

function fromFile(entry: string): [string, Example] {
  const id = `example:${entry}`;
  const title = sentence(entry.replace(/\.toml$/, "").replaceAll("_", " "));
  return [id, { title, project: () => ({ id, entry, files: gather(entry, texts).files }) }];
}

const scripted = [...texts].filter(([, text]) => text.includes("[script]")).map(([name]) => name);

/** By id, in the order of the menu. */
export const EXAMPLES = new Map<string, Example>([
  fromFile("workshop.toml"),
  ...scripted.toSorted().map(fromFile),
  ["example:crowd", { title: "10,000 robots", project: () => crowd("example:crowd") }],
]);
