// The seats: a ring round the fire while their names fit one, and otherwise benches.

const SEAT_STATES = { you: "you", dead: "dead", nominee: "nominee", guarded: "guarded", chosen: "chosen", ready: "is-ready" };

function fitsRing(seats) {
  const wraps = seats.some(({ name }) => name.length > (PHONE.matches ? 10 : 20));
  return seats.length <= (wraps ? 8 : 13);
}

// A seat has its number, `seat`, and a `name`. It may have any of SEAT_STATES, a `role`, which
// colours its `tag`, a `note`, and `taps`, whose labels say what `tap(place)` would do.
function drawSeats(root, seats, selected, tap) {
  root.querySelector(".game").dataset.layout = fitsRing(seats) ? "ring" : "benches";
  const list = stageOf(root).querySelector(".seats");
  seats.forEach((seat, place) => {
    const button = list.children[place] ?? list.appendChild(makeSeat(root, seat, place / seats.length));
    button.onclick = () => tap(place);
    drawSeat(button, seat, place === selected);
  });
}

function makeSeat(root, { seat }, turns) {
  const button = stamp(root, "seat").firstElementChild;
  button.style.setProperty("--angle", `${0.25 + turns}turn`);
  button.prepend(makeShield(root, seat));
  return button;
}

function drawSeat(button, seat, isSelected) {
  const { name, role = "", tag = "", note = "", taps = [] } = seat;
  for (const [state, className] of Object.entries(SEAT_STATES)) button.classList.toggle(className, Boolean(seat[state]));
  button.classList.toggle("selected", isSelected && taps.length > 0);
  button.dataset.role = role;
  button.disabled = taps.length === 0;
  const moves = taps.map(({ label }) => label).join(" or ");
  button.ariaLabel = button.title = [moves || name, seat.dead && "eliminated", tag, note].filter(Boolean).join(", ");
  write(button.querySelector(".name"), seat.you ? `${name} (you)` : name);
  write(button.querySelector(".tag"), tag);
  write(button.querySelector(".note"), note);
}
