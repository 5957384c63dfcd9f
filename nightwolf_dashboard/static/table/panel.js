// The reveal and the result, and the grid that keeps every day's ballots.

function makeNamed({ root, table }, tag, seat, text = table.folk[seat].name) {
  const named = element(tag, "", "named");
  if (seat !== null) named.append(makeShield(root, seat));
  named.append(element("bdi", text));
  return named;
}

function drawPanel(page, panel) {
  const { root, $ } = page;
  $(".panel").hidden = !panel;
  $(".game").classList.toggle("has-panel", Boolean(panel));
  if (!panel) return;
  write($(".panel h3"), panel.title);
  write($(".panel p"), panel.text);
  write($(".panel .note"), panel.note);
  fill($(".panel dl"), panel.rows, ({ seat, term, detail, voters = [], falls = false }, place) => {
    const [row, said] = [element("div", "", falls ? "falls" : ""), element("dd", "")];
    const shields = element("span", "", "voters");
    shields.append(...voters.map((voter) => makeShield(root, voter)));
    said.append(shields, element("bdi", detail));
    said.title = detail;
    row.style.setProperty("--place", place);
    row.append(makeNamed(page, "dt", seat, term), said);
    return row;
  });
}

function makeBallot(page, { target, text, fell, note }) {
  const cell = element("td", "", fell ? "fell" : "");
  cell.append(target === null ? element("i", text) : makeNamed(page, "span", target), element("small", note));
  return cell;
}

function drawBallots(page, { days, rows }) {
  const { $ } = page;
  $("#ballots .hint").hidden = days.length > 0;
  $("#ballots table").hidden = days.length === 0;
  const makeRow = (scope, first, cells) => {
    const row = element("tr", "");
    row.append(Object.assign(element("th", ""), { scope }), ...cells);
    row.firstChild.append(first);
    return row;
  };
  const makeDay = ({ title, outcome }) => {
    const head = Object.assign(element("th", title), { scope: "col" });
    head.append(element("small", outcome));
    return head;
  };
  fill($("#ballots thead"), [days], () => makeRow("col", "Voter", days.map(makeDay)));
  fill($("#ballots tbody"), rows, (cells, seat) => makeRow("row", makeNamed(page, "span", seat), cells.map((cell) => makeBallot(page, cell))));
}
