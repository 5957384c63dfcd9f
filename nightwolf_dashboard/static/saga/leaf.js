// The words of one leaf of the saga: what happened, and then each move and each thing said.

function makeChip(root, { seat, name, role, tag }) {
  const chip = element("span", "", "chip");
  chip.dataset.role = role;
  chip.append(makeShield(root, seat), element("bdi", name), element("span", tag ? ` (${tag}) ` : " ", "unseen"));
  return chip;
}

function makeLine(root, line, seats) {
  const item = element("li", "", `line ${line.style}`);
  item.concerns = line.concerns;
  if (line.shield !== null) item.append(makeShield(root, line.shield));
  const words = element("p", "");
  if (line.lead || line.text) item.append(words);
  if (line.lead) words.append(element("b", line.lead), " ");
  words.append(element("bdi", line.text));
  if (line.aside) item.append(element("span", line.aside, "remark"));
  if (line.chips.length) item.appendChild(element("p", "", "chips")).append(...line.chips.map((seat) => makeChip(root, seats[seat])));
  return item;
}

// `since` is when the scene came.
function drawLeaf(root, leaf, seats, since) {
  const $ = (selector) => root.querySelector(selector);
  const when = leaf.due !== null && new Date(since + 1000 * leaf.due).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  write($(".when"), leaf.title);
  write($(".gist h2"), leaf.headline);
  write($(".why"), when ? leaf.why.replace("{due}", when) : leaf.why);
  $(".passages").replaceChildren(
    ...leaf.passages.flatMap(({ heading, lines }) => {
      const list = element("ul", "");
      list.append(...lines.map((line) => makeLine(root, line, seats)));
      return [element("h3", heading), list];
    }),
  );
}

function markLines(root, followed) {
  for (const item of root.querySelectorAll(".passages .line")) item.classList.toggle("followed", item.concerns.includes(followed));
}
