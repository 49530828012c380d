const PATHS = {
  play: "M5 3l9 5-9 5z",
  pause: "M5 3v10M11 3v10",
  step: "M4 4l6 4-6 4zM13 3v10",
  back: "M12 4L6 8l6 4zM3 3v10",
  restart: "M3 8a5 5 0 1 0 1.6-3.7M3 2v3h3",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  fit: "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
  pane: "M2 3h12v10H2zM6 3v10",
  close: "M4 4l8 8M12 4l-8 8",
};

interface Props {
  icon: keyof typeof PATHS;
  label: string;
  /** The shortcut, for the tooltip. */
  keys?: string;
  primary?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, keys, primary, onClick }: Props) {
  const title = keys ? `${label} (${keys})` : label;
  return (
    <button
      class={primary ? "icon primary" : "icon"}
      aria-label={label}
      title={title}
      onClick={onClick}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={PATHS[icon]} fill={icon === "play" ? "currentColor" : "none"} />
      </svg>
    </button>
  );
}
