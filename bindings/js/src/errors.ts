/** A place in a file. Lines and columns count from 1, and columns count code points. */
export interface Location {
  file: string;
  /** In a workbook, the sheet and the cell: `Items!C4`. */
  cell?: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

/** An error or a warning in a file, or a note on how it was read. */
export interface Diagnostic extends Location {
  severity: "error" | "warning" | "note";
  message: string;
  help: string | null;
  related: (Location & { message: string }) | null;
}

/** Why something was refused, with the fields of its cause, such as the item and the shortfall. */
export interface Refusal {
  code: string;
  message: string;
  [field: string]: unknown;
}

/** A refusal. Nothing has changed. */
export class HaulcraftError extends Error {
  override readonly name = "HaulcraftError";
  /** Such as `no_space`, `missing_items` or `bad_save`. */
  readonly code: string;
  readonly details: Refusal;

  constructor(details: Refusal) {
    super(details.message);
    this.code = details.code;
    this.details = details;
  }
}

/** Files that cannot be loaded. Its message shows each error with its line. */
export class FileError extends Error {
  override readonly name = "FileError";
  readonly code = "bad_content";
  readonly diagnostics: Diagnostic[];

  constructor(message: string, diagnostics: Diagnostic[]) {
    super(message);
    this.diagnostics = diagnostics;
  }
}

/** @internal */
export function revive(json: string): Error {
  const thrown: Refusal & { diagnostics?: Diagnostic[] } = JSON.parse(json);
  if (thrown.diagnostics) return new FileError(thrown.message, thrown.diagnostics);
  return new HaulcraftError(thrown);
}
