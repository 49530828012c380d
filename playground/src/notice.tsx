import { signal } from "@preact/signals";

const notice = signal("");
let timer: number | undefined;

/** Shows a sentence for a few seconds. */
export function notify(text: string): void {
  notice.value = text;
  clearTimeout(timer);
  timer = window.setTimeout(() => (notice.value = ""), 7000);
}

export function Notice() {
  return (
    <div class="notice" role="status">
      {notice.value && <p>{notice.value}</p>}
    </div>
  );
}
