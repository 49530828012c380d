/** The colours of what is painted on a canvas. The page's own are in `styles/page.css`. */
export const INK = {
  outside: "#101217",
  floor: "#1a1e26",
  grid: "#232833",
  wall: "#3a4252",
  text: "#e6e9ef",
  muted: "#9aa4b5",
  accent: "#f2b950",
  good: "#6fd49a",
  bad: "#ff7b72",
  busy: "#63c7f2",
  chest: "#b98b56",
  chestInside: "#33281c",
  bench: "#2c3442",
  actor: "#c9a2ff",
  pickup: "#ff8fc7",
} as const;

const ITEMS = [
  "#7aa2ff",
  "#f29d5c",
  "#5fd3c0",
  "#f27d9d",
  "#b8d85f",
  "#c39bf5",
  "#f2d45c",
  "#dfe3ea",
  "#e0876f",
  "#7fd47f",
  "#e58fe0",
  "#4fa3c7",
];

/** An item has the same colour in every view. */
export const itemColour = (index: number): string => ITEMS[index % ITEMS.length] ?? INK.muted;
