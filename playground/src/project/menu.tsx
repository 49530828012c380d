import { useEffect, useRef, useState } from "preact/hooks";

import { KINDS, pack } from "./archive";
import { EXAMPLES } from "./examples";
import { openFiles } from "./opening";
import { choose, discard, isOwn, kept, project, rename, titleOf } from "./workspace";

/** The file itself if there is only one, else an archive. */
function download(): void {
  const { id, entry, files } = project.value;
  const isAlone = files.size === 1;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([isAlone ? files.get(entry)! : pack(project.value)]));
  link.download = isAlone ? entry : `${titleOf(id).replace(/\.(toml|jsonc?)$/i, "")}.zip`;
  link.click();
  URL.revokeObjectURL(link.href);
}

function askForName(): void {
  const old = titleOf(project.value.id);
  const name = prompt("The project's name", old)?.trim();
  if (name && name !== old) rename(name);
}

export function ProjectMenu() {
  const picker = useRef<HTMLInputElement>(null);
  const { id } = project.value;
  const own = [...new Set([...kept.value, id])].filter(isOwn).toSorted();
  const [verb, question] = EXAMPLES.has(id)
    ? ["Reset", "Discard your edits to this example?"]
    : ["Remove", "Remove this project, with your edits, from the playground?"];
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
          <optgroup label="Your projects">
            {own.map((key) => (
              <option key={key} value={key}>
                {titleOf(key)}
              </option>
            ))}
          </optgroup>
        )}
      </select>
      <button onClick={() => picker.current?.click()}>Open…</button>
      <button onClick={download} title="Download the whole project">
        Download
      </button>
      {isOwn(id) && <button onClick={askForName}>Rename</button>}
      <button disabled={!kept.value.has(id)} onClick={() => confirm(question) && discard()}>
        {verb}
      </button>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        accept={[...KINDS, "zip"].map((kind) => `.${kind}`).join()}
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
    <div class="drop-zone">Drop spreadsheets, a download, or a file with any that it includes</div>
  ) : null;
}
