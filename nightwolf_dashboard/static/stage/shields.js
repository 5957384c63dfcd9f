// A seat's shield. Any two of the three counts multiply to more than 64 and share no factor, so no two
// shields have more than one trait in common.

const RUNES = [
  "M1 10V0M1 3l4-3M1 6l5-4", "M1 10V0l4 3v7", "M1 0v10M1 2l4 3-4 3", "M1 10V0l4 3M1 3l4 3",
  "M1 10V0l4 2.5L1 5l4 5", "M0 0l6 10M6 0L0 10", "M1 0v10M5 0v10M1 4l4 2", "M3 0v10M0 3l6 4",
  "M3 10V0M0 0l3 4 3-4", "M4 0L1 4l4 2-3 4", "M3 10V0M0 3l3-3 3 3", "M0 10V0l3 4 3-4v10",
  "M0 10l6-7-3-3-3 3 6 7", "M5 1L1 5l4 4", "M1 10V0l4 2.5L1 5", "M1 0v10l4-2.5L1 5l4-2.5z",
  "M2 10V0l4 3", "M3 1l3 4-3 4-3-4z", "M0 1v8l6-8v8z", "M0 7l3 3V0l3 3",
  "M0 10V0l6 5M6 10V0L0 5", "M6 0L3 3 1 0v10l2-3 3 3", "M3 0v10M0 10l3-4 3 4",
];
const PAINTS = [
  ["#b23a2e", "#e9d9b4"], ["#2c62a8", "#16294a"], ["#d9a521", "#2a2114"], ["#2f7d4b", "#dfe3c0"],
  ["#7a46a8", "#2c1844"], ["#dd6f1f", "#5c2410"], ["#1f9496", "#e4e6d4"], ["#c9508a", "#4a1630"],
  ["#e6dcc3", "#26282f"], ["#8aa62c", "#2c3a12"], ["#79b6e0", "#24507c"], ["#7d4e2a", "#dbb06a"],
  ["#7c1626", "#1c1214"],
];
const PATTERNS = ["quartered", "halved", "rayed", "ringed", "crossed", "striped", "spoked"];

// Its size is the `--size` of where it is put.
function makeShield(root, seat) {
  const shield = stamp(root, "shield").firstElementChild;
  const [field, charge] = PAINTS[seat % PAINTS.length];
  shield.style.setProperty("--field", field);
  shield.style.setProperty("--charge", charge);
  shield.dataset.pattern = PATTERNS[seat % PATTERNS.length];
  shield.querySelector("path").setAttribute("d", RUNES[seat % RUNES.length]);
  return shield;
}
