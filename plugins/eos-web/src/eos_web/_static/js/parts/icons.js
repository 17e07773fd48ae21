// Line icons on a grid of 24. They decorate, so each stands beside a label.

const CIRCLE = "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18";

const PATHS = {
  alert: `${CIRCLE}M12 7.5v5M12 16.3v.2`,
  back: "M14 6l-6 6 6 6",
  case: "M3.5 8h17v11.5h-17zM9 8V4.5h6V8M3.5 13h17",
  chart: "M4 4v16h16M9 16v-4M13.5 16V7M18 16v-6",
  check: "M5 12.5l4.5 4.5L19 7.5",
  "check-list": "M3.5 7l2 2L9 5M3.5 17l2 2L9 15M13 7h7.5M13 17h7.5",
  clock: `${CIRCLE}M12 7v5l3.5 2`,
  close: "M6 6l12 12M18 6L6 18",
  commit: "M12 8a4 4 0 1 0 0 8a4 4 0 0 0 0-8M2.5 12H8M16 12h5.5",
  contrast: `${CIRCLE}M12 3v18M12 8.5l4.5-4M12 13.5l8-6.5M12 18.5l9-7`,
  down: "M12 5v14M6 13l6 6 6-6",
  export: "M12 15V4M7.5 8.5L12 4l4.5 4.5M4 14v6h16v-6",
  eye: "M2.5 12c4-8 15-8 19 0c-4 8-15 8-19 0M12 9.5a2.5 2.5 0 1 0 0 5a2.5 2.5 0 0 0 0-5",
  file: "M6 3h8l5 5v13H6zM14 3v5h5M9.5 13h6M9.5 17h4",
  folder: "M3 5.5h6.5l2 2.5H21v11H3z",
  globe: `${CIRCLE}M3 12h18M12 3c-5 5-5 13 0 18c5-5 5-13 0-18`,
  import: "M12 4v11M7.5 10.5L12 15l4.5-4.5M4 14v6h16v-6",
  info: `${CIRCLE}M12 11.5v5M12 7.5v.2`,
  link: "M9.5 14.5l5-5M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5L11.5 19A4.6 4.6 0 0 1 5 12.5L6.5 11",
  list: "M4 4.5h16v6H4zM4 15h16M4 19.5h10",
  lock: "M5.5 11h13v9.5h-13zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11",
  merge: "M12 12V4M8 8l4-4 4 4M12 12c0 4-6 4-6 8M12 12c0 4 6 4 6 8",
  pause: "M8.5 5.5v13M15.5 5.5v13",
  pencil: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  person: "M12 4a4 4 0 1 0 0 8a4 4 0 0 0 0-8M4.5 20.5c1-7 14-7 15 0",
  pin: "M9 3.5h6M10 3.5v6L7 14h10l-3-4.5v-6M12 14v6.5",
  play: "M7.5 5v14l11-7z",
  plug: "M9 3v5M15 3v5M6 8h12v3a6 6 0 0 1-12 0zM12 17v4",
  plus: "M12 5v14M5 12h14",
  quote: "M4 4.5h16v12h-9l-4.5 4v-4H4zM8 9h8M8 12.5h5",
  repeat: "M19.5 9A8 8 0 0 0 4.5 10M20 4v5h-5M4.5 15a8 8 0 0 0 15-1M4 20v-5h5",
  ring: "M12 6a6 6 0 1 0 0 12a6 6 0 0 0 0-12",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13M15.5 15.5L20 20",
  shield: "M12 3l8 3v6c0 4.5-4 7.5-8 9c-4-1.5-8-4.5-8-9V6zM8.5 12l2.5 2.5 4.5-5",
  tag: "M3.5 3.5H12l8.5 8.5-8.5 8.5L3.5 12zM8 8v.2",
  trash: "M4 7h16M9.5 7V4h5v3M6.5 7l1 13h9l1-13",
  undo: "M8.5 5L4 9.5 8.5 14M4 9.5h11a5 5 0 0 1 0 10h-4",
  up: "M12 19V5M6 11l6-6 6 6",
};

const SVG = "http://www.w3.org/2000/svg";

export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", "icon");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return svg;
}
