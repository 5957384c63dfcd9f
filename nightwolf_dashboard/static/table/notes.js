// A player's own marks and notes on the other seats.

function openNotes(page) {
  const { $, table, notebook } = page;
  const drawers = [];

  function makeMark(seat, name, [mark, { sign, meaning }]) {
    const [button, entry] = [element("button", sign, "mark"), `mark ${seat}`];
    button.dataset.mark = mark;
    button.ariaLabel = button.title = `Mark ${name} as ${meaning}`;
    button.onclick = () => notebook.set(entry, notebook.get(entry) === mark ? undefined : mark);
    drawers.push(() => (button.ariaPressed = notebook.get(entry) === mark));
    return button;
  }

  function makeNote(seat, name) {
    const [note, entry] = [Object.assign(document.createElement("textarea"), { rows: 1, dir: "auto", placeholder: "A note" }), `note ${seat}`];
    note.ariaLabel = `Note on ${name}`;
    note.oninput = () => notebook.set(entry, note.value);
    drawers.push(() => note.value === (notebook.get(entry) ?? "") || (note.value = notebook.get(entry) ?? ""));
    return note;
  }

  table.folk.forEach(({ name }, seat) => {
    if (seat === table.seat) return;
    const marks = Object.entries(MARKS).map((mark) => makeMark(seat, name, mark));
    $("#notes ul").appendChild(element("li", "")).append(makeNamed(page, "span", seat), ...marks, makeNote(seat, name));
  });
  const draw = () => drawers.forEach((drawer) => drawer());
  draw();
  notebook.watch(draw);
}
