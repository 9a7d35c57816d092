const ring = (x: number, y: number, radius: number) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

const SPEAKER = "M4 9.5h3l5-4.5v14l-5-4.5H4z";

/** Strokes on a grid of 24. */
const PATHS = {
  play: "M8 5l11 7-11 7z",
  pause: "M8.5 5v14M15.5 5v14",
  step: "M6 6l9 6-9 6zM19 5v14",
  drop: `${ring(12, 16, 4.5)}M12 3v5M7 5v3M17 5v3`,
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 12.5l4.5 4.5L19 7.5",
  alert: `${ring(12, 12, 9)}M12 7.5v5.5M12 16.5v.01`,
  lock: "M5.5 11h13v9h-13zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11",
  people: `${ring(9, 8.5, 3)}M3 19.5a6 5 0 0 1 12 0M15.5 5.6a3 3 0 0 1 0 5.8M18 15a6 5 0 0 1 3 4.5`,
  trophy:
    "M7.5 4h9v6a4.5 4.5 0 0 1-9 0zM7.5 6H4c0 3 1 5 3.8 5M16.5 6H20c0 3-1 5-3.8 5M12 14.5V20M8 20h8",
  ticket: "M3 6h18v4a2 2 0 0 0 0 4v4H3v-4a2 2 0 0 0 0-4zM15 9.5v.01M15 12v.01M15 14.5v.01",
  sound: `${SPEAKER}M15.5 9.5a3.5 3.5 0 0 1 0 5M18.3 6.8a7.3 7.3 0 0 1 0 10.4`,
  mute: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  chart: "M5 20v-5M9.7 20V7M14.3 20V4M19 20v-8",
  sliders: `M4 7.5h8M17 7.5h3M4 16.5h3M12 16.5h8${ring(14.5, 7.5, 2.5)}${ring(9.5, 16.5, 2.5)}`,
  pegs: `${ring(12, 6, 2)}${ring(6, 17, 2)}${ring(18, 17, 2)}M12 14v.01`,
  clock: `${ring(12, 12, 9)}M12 7v5l3.5 2`,
  redo: "M19.5 13a7.5 7.5 0 1 1-2-6l2.5 2.5M20 4.5v5h-5",
  flag: "M5.5 21V4H19l-3 4.5 3 4.5H5.5",
  trash: "M4 7h16M9.5 7V4h5v3M6.5 7l1 13h9l1-13",
  edit: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  upload: "M12 15.5v-11M7.5 8.5L12 4l4.5 4.5M5 20h14",
  open: "M14 4h6v6M20 4l-9 9M18 14.5V20H4V6h5.5",
  screen: "M3 5h18v11H3zM8.5 20h7M12 16v4",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  signal: `${ring(12, 12, 1.5)}M7.5 7.5a6.4 6.4 0 0 0 0 9M16.5 7.5a6.4 6.4 0 0 1 0 9`,
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function Logo() {
  return (
    <span class="logo">
      <svg viewBox="0 0 32 32" aria-hidden="true">
        <circle cx="16" cy="10.5" r="8.5" fill="#f4504c" />
        <circle cx="13" cy="7.5" r="2.4" fill="#fff" opacity="0.6" />
        <circle cx="5" cy="22" r="3.4" fill="#4c8dff" />
        <circle cx="16" cy="27" r="3.4" fill="#ffc933" />
        <circle cx="27" cy="22" r="3.4" fill="#2fbf7f" />
      </svg>
      <span>ballworld</span>
    </span>
  );
}

/** A player's colour, as a small ball beside their name. */
export function Ball({ color }: { color: string }) {
  return <span class="ball" style={{ backgroundColor: color }} />;
}
