import { signal } from "@preact/signals";

interface Asked {
  text: string;
  answers: readonly string[];
  give: (answer: string) => void;
}

const asked = signal<Asked | undefined>(undefined);

/** Waits for one of the answers, or for none if the user cancels. */
export function ask<T extends string>(text: string, answers: readonly T[]): Promise<T | undefined> {
  return new Promise((resolve) => {
    asked.value = { text, answers, give: (given) => resolve(answers.find((it) => it === given)) };
  });
}

export function Question() {
  if (!asked.value) return null;
  const { text, answers, give } = asked.value;
  function onClose({ returnValue }: HTMLDialogElement) {
    asked.value = undefined;
    give(returnValue);
  }
  return (
    <dialog
      aria-label={text}
      ref={(dialog) => void (dialog && !dialog.open && dialog.showModal())}
      onClose={(event) => onClose(event.currentTarget)}
    >
      <p>{text}</p>
      <form method="dialog">
        {[...answers, "Cancel"].map((answer) => (
          <button key={answer} value={answer}>
            {answer}
          </button>
        ))}
      </form>
    </dialog>
  );
}
