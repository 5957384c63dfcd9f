// Arrows from shield to shield, over the seats.

const BEND = 0.16;
const MOST_ON_BENCHES = 12; // More votes or hunts would hide the names, so only a followed player's are drawn.

function vector(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

function stepTowards(from, to, length) {
  const share = length / Math.hypot(to.x - from.x, to.y - from.y);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

// Where a line from a seat towards `control` is clear of its shield and its words.
function edgeOf(seat, control, gap) {
  const reach = Math.hypot(control.x - seat.x, control.y - seat.y) * 0.8;
  let clear = seat.radius;
  for (let length = clear; length < reach; length += 2) {
    const { x, y } = stepTowards(seat, control, length);
    if (seat.words.some((box) => x > box.left && x < box.right && y > box.top && y < box.bottom)) clear = length;
  }
  return stepTowards(seat, control, clear + gap);
}

// The points of a curve that bends towards `middle`, or of a loop for a seat that names itself.
function courseOf(from, to, middle, turn) {
  if (from === to) {
    const angle = Math.atan2(middle.y - from.y, middle.x - from.x);
    const at = (aside, radii) => ({ x: from.x + radii * from.radius * Math.cos(angle + aside), y: from.y + radii * from.radius * Math.sin(angle + aside) });
    return [at(-0.4, 1), at(-0.6, 2.8), at(0.6, 2.8), at(0.4, 1.1)];
  }
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const inwards = Math.sign(dx * (middle.y - from.y) - dy * (middle.x - from.x)) || 1;
  const bend = inwards * (BEND + (2.2 * from.radius) / Math.hypot(dx, dy)) * turn;
  const control = { x: from.x + dx / 2 - dy * bend, y: from.y + dy / 2 + dx * bend };
  return [edgeOf(from, control, 1), control, edgeOf(to, control, 4)];
}

function makeArrow(course, kind, size, isFaint) {
  const [tip, before] = [course.at(-1), course.at(-2)];
  const neck = stepTowards(tip, before, size);
  const [start, ...rest] = [...course.slice(0, -1), neck].map(({ x, y }) => `${x} ${y}`);
  const [wx, wy] = [(tip.y - neck.y) * 0.45, (neck.x - tip.x) * 0.45];
  const arrow = vector("g", { class: isFaint ? "arrow faint" : "arrow", "data-kind": kind });
  arrow.append(
    vector("path", { d: `M${start}${rest.length === 2 ? "Q" : "C"}${rest.join(" ")}`, pathLength: 100 }),
    vector("polygon", { points: [tip.x, tip.y, neck.x + wx, neck.y + wy, neck.x - wx, neck.y - wy].join(" ") }),
  );
  return arrow;
}

// `buttons` has each seat's button, by seat number.
function drawArrows(root, buttons, arrows, followed) {
  const list = root.querySelector(".seats");
  if (!list.querySelector(".arrows")) list.append(stamp(root, "arrows"));
  const canvas = list.querySelector(".arrows");
  canvas.replaceChildren();
  const frame = canvas.getBoundingClientRect();
  const isRing = root.querySelector(".game").dataset.layout === "ring";
  const boxOf = (node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return new DOMRect(x - frame.x, y - frame.y, width, height);
  };
  const spots = buttons.map((button) => {
    const { x, y, width } = boxOf(button.querySelector(".shield"));
    const words = isRing ? [...button.querySelectorAll(".tag, .name, .note")].map(boxOf) : [];
    return { x: x + width / 2, y: y + width / 2, radius: width / 2, words };
  });
  const middle = { x: frame.width / 2, y: frame.height / 2 };
  const isFollowed = ({ from, to }) => followed === from || followed === to;
  const isMass = ({ kind }) => kind !== "scan" && kind !== "protect";
  const isCrowded = !isRing && arrows.filter(isMass).length > MOST_ON_BENCHES;
  const size = Math.max(9, Math.min(15, spots[0].radius / 2));
  for (const arrow of arrows.filter((each) => !isCrowded || !isMass(each) || isFollowed(each))) {
    // Two seats that name each other would otherwise share one line.
    const course = courseOf(spots[arrow.from], spots[arrow.to], middle, arrow.from < arrow.to ? 1 : 0.55);
    canvas.append(makeArrow(course, arrow.kind, size, followed !== null && !isFollowed(arrow)));
  }
}
