// The seats are one stop for Tab, as the tabs are, and the arrows go among them.

const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

function keepTabStops(root) {
  const seats = [...root.querySelectorAll(".seat:enabled")];
  const stop = seats.includes(root.activeElement) ? root.activeElement : (root.querySelector(".seat.chosen:enabled") ?? seats[0]);
  for (const seat of seats) seat.tabIndex = seat === stop ? 0 : -1;
  // Benches with nothing to tap must still scroll by the arrows.
  const list = root.querySelector(".seats");
  if (seats.length === 0 && root.querySelector('[data-layout="benches"]')) list.tabIndex = 0;
  else list.removeAttribute("tabindex");
}

function openKeyboard({ root, $ }, escape) {
  $(".game").onkeydown = (event) => {
    if (event.key === "Escape" && !event.defaultPrevented) escape();
    const kin = [".seat:enabled", '[role="tab"]'].find((each) => event.target.matches(each));
    if (!kin || !(event.key in ARROWS) || event.altKey) return;
    event.preventDefault();
    const all = [...root.querySelectorAll(kin)].filter((each) => each.offsetParent);
    all.at((all.indexOf(event.target) + ARROWS[event.key]) % all.length).focus();
    keepTabStops(root);
  };
}
