import { IconButton } from "./icons";

interface Zoomable {
  zoomBy(factor: number): void;
  fit(): void;
}

/** The buttons in the corner of a picture. */
export function Zoom({ of }: { of: Zoomable }) {
  return (
    <div class="corner">
      <IconButton icon="minus" label="Zoom out" keys="-" onClick={() => of.zoomBy(1 / 1.4)} />
      <IconButton icon="plus" label="Zoom in" keys="+" onClick={() => of.zoomBy(1.4)} />
      <IconButton icon="fit" label="Show everything" keys="0" onClick={() => of.fit()} />
    </div>
  );
}
