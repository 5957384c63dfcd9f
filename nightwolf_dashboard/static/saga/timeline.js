// One tab for each leaf. A turn's bar shows the living at its end: nightwolves under innocents.

function makeStop(leaf, at, turnTo) {
  const stop = element("button", "", "stop");
  Object.assign(stop, { id: `stop-${at}`, role: "tab", title: leaf.summary, ariaLabel: leaf.summary, onclick: () => turnTo(at) });
  stop.setAttribute("aria-controls", "leaf");
  stop.dataset.kind = leaf.kind;
  if (leaf.balance) {
    const bar = stop.appendChild(element("span", "", "bar"));
    for (const [side, share] of Object.entries(leaf.balance)) bar.appendChild(element("span", "", side)).style.height = `${100 * share}%`;
  }
  stop.append(element("span", leaf.label, "label"));
  return stop;
}

function drawTimeline(timeline, leaves, turnTo) {
  const stops = leaves.map(({ summary, kind, balance, label }) => ({ summary, kind, balance, label }));
  const focused = [...timeline.children].indexOf(timeline.getRootNode().activeElement);
  fill(timeline, stops, (leaf, at) => makeStop(leaf, at, turnTo));
  timeline.children[focused]?.focus({ preventScroll: true });
}

function markTimeline(root, at) {
  const timeline = root.querySelector(".timeline");
  const hadFocus = timeline.contains(root.activeElement);
  [...timeline.children].forEach((stop, place) => Object.assign(stop, { ariaSelected: place === at, tabIndex: place === at ? 0 : -1 }));
  const stop = timeline.children[at];
  timeline.scrollLeft = stop.offsetLeft - (timeline.clientWidth - stop.offsetWidth) / 2;
  if (hadFocus) stop.focus({ preventScroll: true });
  root.querySelector(".leaf").setAttribute("aria-labelledby", stop.id);
}
