import { useEffect, useRef, useState } from "preact/hooks";

import { EXAMPLES } from "./examples";
import { openFiles } from "./opening";
import { baseName } from "./project";
import { choose, discard, kept, openPath, project } from "./workspace";

function download(): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([project.value.files.get(openPath.value) ?? ""]));
  link.download = baseName(openPath.value);
  link.click();
  URL.revokeObjectURL(link.href);
}

export function ProjectMenu() {
  const picker = useRef<HTMLInputElement>(null);
  const { id } = project.value;
  const own = [...kept.value].filter((other) => other.startsWith("file:")).toSorted();
  const [verb, question] = EXAMPLES.has(id)
    ? ["Reset", "Discard your edits to this example?"]
    : ["Remove", "Remove this file, with your edits, from the playground?"];
  async function onPicked(input: HTMLInputElement) {
    await openFiles([...(input.files ?? [])]);
    input.value = "";
  }
  return (
    <nav aria-label="Project">
      <select
        aria-label="Example or file"
        value={id}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        <optgroup label="Examples">
          {[...EXAMPLES].map(([key, { title }]) => (
            <option key={key} value={key}>
              {kept.value.has(key) ? `${title} (edited)` : title}
            </option>
          ))}
        </optgroup>
        {own.length > 0 && (
          <optgroup label="Your files">
            {own.map((key) => (
              <option key={key} value={key}>
                {key.slice("file:".length)}
              </option>
            ))}
          </optgroup>
        )}
      </select>
      <button onClick={() => picker.current?.click()}>Open…</button>
      <button onClick={download} title="Download the file in the editor">
        Download
      </button>
      <button disabled={!kept.value.has(id)} onClick={() => confirm(question) && discard()}>
        {verb}
      </button>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        accept=".toml,.json,.jsonc,.csv,.tsv,.tab,.txt,.map"
        onChange={(event) => onPicked(event.currentTarget)}
      />
    </nav>
  );
}

/** Takes files that are dropped anywhere on the page, before the editor can paste them. */
export function DropZone() {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    function onDrag(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      setOver(event.type === "dragover");
      if (event.type === "drop") void openFiles([...event.dataTransfer.files]);
    }
    const stop = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, onDrag, { capture: true, signal: stop.signal });
    }
    return () => stop.abort();
  }, []);
  return isOver ? (
    <div class="drop-zone">Drop spreadsheets, or a file with any that it includes</div>
  ) : null;
}
