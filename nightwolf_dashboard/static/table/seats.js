// The seats: a ring round the fire while their names fit one, and otherwise benches.

const RUNES = [
  "M1 10V0M1 3l4-3M1 6l5-4", "M1 10V0l4 3v7", "M1 0v10M1 2l4 3-4 3", "M1 10V0l4 3M1 3l4 3",
  "M1 10V0l4 2.5L1 5l4 5", "M0 0l6 10M6 0L0 10", "M1 0v10M5 0v10M1 4l4 2", "M3 0v10M0 3l6 4",
  "M3 10V0M0 0l3 4 3-4", "M4 0L1 4l4 2-3 4", "M3 10V0M0 3l3-3 3 3", "M0 10V0l3 4 3-4v10",
  "M0 10l6-7-3-3-3 3 6 7",
];
const PHONE = matchMedia("(max-width: 760px)");

function fitsRing(seats) {
  const wraps = seats.some(({ name }) => name.length > (PHONE.matches ? 10 : 20));
  return seats.length <= (wraps ? 8 : 13);
}

function drawSeats(root, seats, selected, tap) {
  root.querySelector(".game").dataset.layout = fitsRing(seats) ? "ring" : "benches";
  const list = root.querySelector(".seats");
  seats.forEach((seat, place) => {
    const button = list.children[place] ?? list.appendChild(makeSeat(root, seat, place / seats.length));
    button.onclick = () => tap(place);
    drawSeat(button, seat, place === selected);
  });
}

function makeSeat(root, { seat }, turns) {
  const button = root.querySelector("#seat").content.firstElementChild.cloneNode(true);
  button.style.setProperty("--angle", `${0.25 + turns}turn`);
  button.style.setProperty("--hue", (seat * 137) % 360);
  button.querySelector("path").setAttribute("d", RUNES[seat % RUNES.length]);
  return button;
}

function drawSeat(button, seat, isSelected) {
  for (const state of ["you", "dead", "nominee", "guarded"]) button.classList.toggle(state, seat[state]);
  button.classList.toggle("is-ready", seat.ready);
  button.classList.toggle("chosen", seat.chosen);
  button.classList.toggle("selected", isSelected && seat.taps.length > 0);
  button.dataset.role = seat.role;
  button.disabled = seat.taps.length === 0;
  const moves = seat.taps.map(({ label }) => label).join(" or ");
  const said = [moves || seat.name, seat.dead && "eliminated", seat.tag, seat.note];
  button.ariaLabel = button.title = said.filter(Boolean).join(", ");
  write(button.querySelector(".name"), seat.you ? `${seat.name} (you)` : seat.name);
  write(button.querySelector(".tag"), seat.tag);
  write(button.querySelector(".note"), seat.note);
}
