// Completes a name after an @. Gives the function that closes the list.

const MOST_OFFERED = 6;
const LOOSELY = new Intl.Collator("en", { sensitivity: "base" });

function openCalling(page, input) {
  const { $, table } = page;
  const list = $("#callable");
  let offered = [];
  let start, current;

  function offer(seats, place = 0) {
    [offered, current] = [seats, place];
    list.replaceChildren(...seats.map(makeOption));
    list.hidden = seats.length === 0;
    input.ariaExpanded = seats.length > 0;
    if (seats.length) input.setAttribute("aria-activedescendant", `call-${place}`);
    else input.removeAttribute("aria-activedescendant");
  }

  function makeOption(seat, place) {
    const option = Object.assign(makeNamed(page, "li", seat), { id: `call-${place}`, role: "option" });
    option.ariaSelected = place === current;
    option.onmousedown = (event) => event.preventDefault(); // The line keeps the focus.
    option.onclick = () => complete(seat);
    return option;
  }

  function complete(seat) {
    input.setRangeText(`${table.folk[seat].name} `, start, input.selectionStart, "end");
    offer([]);
  }

  input.oninput = () => {
    const typed = input.value.slice(0, input.selectionStart).match(/(?:^|\s)@([^@]*)$/)?.[1];
    if (typed === undefined) return offer([]);
    start = input.selectionStart - typed.length;
    const begins = (spelling) => LOOSELY.compare(spelling.slice(0, typed.length), typed) === 0;
    const fits = ({ name, plain }, seat) => seat !== table.seat && [name, plain].some(begins);
    offer(table.folk.flatMap((each, seat) => (fits(each, seat) ? [seat] : [])).slice(0, MOST_OFFERED));
  };
  input.onblur = () => offer([]);
  input.onkeydown = (event) => {
    if (offered.length === 0 || event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: offered.length - 1 }[event.key];
    if (step !== undefined) offer(offered, (current + step) % offered.length);
    else if (event.key === "Enter" || event.key === "Tab") complete(offered[current]);
    else if (event.key === "Escape") offer([]);
    else return;
    event.preventDefault();
  };
  return () => offer([]);
}
