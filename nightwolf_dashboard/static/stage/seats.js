// The seats: a ring round the fire while their names fit one, and otherwise benches.

const SEAT_STATES = { you: "you", dead: "dead", nominee: "nominee", guarded: "guarded", chosen: "chosen", ready: "is-ready" };
const MARKS = {
  trust: { sign: "+", meaning: "trusted" },
  doubt: { sign: "?", meaning: "doubtful" },
  suspect: { sign: "!", meaning: "suspect" },
};

function fitsRing(seats) {
  const wraps = seats.some(({ name }) => name.length > (PHONE.matches ? 10 : 20));
  return seats.length <= (wraps ? 8 : 13);
}

// A seat has its number, `seat`, and a `name`. It may have any of SEAT_STATES, a `role`, which
// colours its `tag`, a `note`, one of MARKS as its `mark`, and `taps`, whose labels say what `tap(place)` would do.
function drawSeats(root, seats, selected, tap) {
  root.querySelector(".game").dataset.layout = fitsRing(seats) ? "ring" : "benches";
  const list = stageOf(root).querySelector(".seats");
  seats.forEach((seat, place) => {
    const button = list.children[place] ?? list.appendChild(makeSeat(root, seat, place / seats.length));
    button.onclick = () => tap(place);
    drawSeat(button, seat, place === selected);
  });
}

// A seat is taller than it is wide, so the ring is squared a little and spread at its sides.
function onRing(turns) {
  const even = 2 * Math.PI * (0.25 + turns);
  const angle = even + 0.035 * Math.sin(2 * even);
  const reach = 1 + 0.13 * Math.sin(2 * angle) ** 2;
  return [reach * Math.cos(angle), reach * Math.sin(angle)];
}

function makeSeat(root, { seat }, turns) {
  const button = stamp(root, "seat").firstElementChild;
  const [x, y] = onRing(turns);
  button.style.setProperty("--x", x);
  button.style.setProperty("--y", y);
  button.prepend(makeShield(root, seat));
  button.firstChild.append(element("span", "", "mark"));
  return button;
}

function drawSeat(button, seat, isSelected) {
  const { name, role = "", tag = "", note = "", taps = [] } = seat;
  for (const [state, className] of Object.entries(SEAT_STATES)) button.classList.toggle(className, Boolean(seat[state]));
  button.classList.toggle("selected", isSelected && taps.length > 0);
  button.dataset.role = role;
  button.disabled = taps.length === 0;
  const mark = MARKS[seat.mark];
  button.querySelector(".mark").dataset.mark = mark ? seat.mark : "";
  write(button.querySelector(".mark"), mark?.sign ?? "");
  const moves = taps.map(({ label }) => label).join(" or ");
  const you = seat.you ? " (you)" : "";
  button.ariaLabel = button.title = [(moves || name) + you, note, tag, seat.dead && "eliminated", mark && `marked ${mark.meaning}`].filter(Boolean).join(", ");
  button.ariaDescription = seat.ready ? "ready" : null;
  write(button.querySelector(".name"), name + you);
  write(button.querySelector(".tag"), tag);
  write(button.querySelector(".note"), note);
}
