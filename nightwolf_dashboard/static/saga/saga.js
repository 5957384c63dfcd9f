// Draws the saga that saga/live.py sends, one leaf at a time.

const LEAF_MS = 4000;

export default function ({ parentElement: root, data: [game], setTriggerValue }) {
  const $ = (selector) => root.querySelector(selector);
  const refuse = (text) => write($(".refusal"), text);
  let scene, since, playing;
  let at = 0;
  let followed = null;
  let tabStop = 0; // The seats are one stop for Tab, and the up and down arrows go among them.

  function show(news) {
    [scene, since] = [news.scene, Date.now()];
    $(".game").dataset.state = scene.leaves.length ? "told" : "untold";
    write($(".terms span"), scene.terms);
    write($("h1"), scene.title);
    write($(".reason"), scene.reason);
    fill($(".links"), scene.links, ({ label, place }) => Object.assign(element("a", label), { href: addressOf(place) }));
    drawButtons($(".steps"), scene.buttons, (command) => whileBusy($(".onward"), () => line.ask(command)));
    drawTimeline($(".timeline"), scene.leaves, browseTo);
    if (scene.leaves.length) turnTo(at);
    else drawStage(root, { sky: "night", title: "" });
  }

  // By seat number, as the open leaf has them.
  function seatsNow() {
    const { marks } = scene.leaves[at];
    return scene.seats.map((seat) => ({ ...seat, ...marks[seat.seat] }));
  }

  function turnTo(place) {
    const last = scene.leaves.length - 1;
    const before = at;
    at = Math.max(0, Math.min(last, place));
    const leaf = scene.leaves[at];
    drawStage(root, leaf);
    drawLeaf(root, leaf, seatsNow(), since);
    markTimeline(root, at);
    drawTable();
    $(".previous").ariaDisabled = at === 0;
    $(".next").ariaDisabled = at === last;
    if (at !== before) scrollToNews();
    if (at === last) play(false);
  }

  function scrollToNews() {
    const [list, fallen] = [$(".seats"), $(".seat.nominee")];
    $(".leaf").scrollTop = 0;
    list.scrollTop = fallen ? fallen.offsetTop - (list.clientHeight - fallen.offsetHeight) / 2 : 0;
  }

  function drawTable() {
    const seats = seatsNow();
    const placed = scene.order.map((seat) => ({ ...seats[seat], taps: [{ label: `Follow ${seats[seat].name}` }] }));
    drawSeats(root, placed, scene.order.indexOf(followed), follow);
    const buttons = [];
    root.querySelectorAll(".seats .seat").forEach((button, place) => {
      const { seat } = placed[place];
      buttons[seat] = button;
      button.ariaPressed = seat === followed;
      button.tabIndex = place === tabStop ? 0 : -1;
    });
    const { arrows, legend } = scene.leaves[at];
    drawArrows(root, buttons, arrows, followed);
    fill($(".legend"), legend, ([kind, label]) => element("span", label, kind));
    markLines(root, followed);
  }

  function follow(place) {
    tabStop = place;
    followed = followed === scene.order[place] ? null : scene.order[place];
    drawTable();
  }

  function goRound(step) {
    const seats = root.querySelectorAll(".seats .seat");
    seats[tabStop].tabIndex = -1;
    tabStop = (tabStop + step + seats.length) % seats.length;
    seats[tabStop].tabIndex = 0;
    seats[tabStop].focus();
  }

  function browseTo(place) {
    play(false);
    turnTo(place);
  }

  function play(isOn) {
    clearInterval(playing);
    playing = isOn ? setInterval(() => turnTo(at + 1), LEAF_MS) : null;
    $(".play").ariaLabel = isOn ? "Pause" : "Play";
  }

  function onKey(event) {
    if (!scene?.leaves.length || event.altKey || event.ctrlKey || event.metaKey) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && root.activeElement?.matches(".seat")) {
      event.preventDefault();
      return goRound(step);
    }
    const ends = $(".timeline").contains(root.activeElement) ? { Home: 0, End: Infinity } : {};
    const place = { ArrowLeft: at - 1, ArrowRight: at + 1, ...ends }[event.key];
    if (place === undefined) return;
    event.preventDefault();
    browseTo(place);
  }

  $(".previous").onclick = () => browseTo(at - 1);
  $(".next").onclick = () => browseTo(at + 1);
  $(".play").onclick = () => {
    if (playing) return play(false);
    play(true);
    turnTo((at + 1) % scene.leaves.length);
  };

  // Streamlit may run this function again on the same elements.
  root.stop?.();
  for (const drawn of root.querySelectorAll(".steps, .timeline")) drawn.drawn = null;
  const resizing = new ResizeObserver(() => scene?.leaves.length && drawTable());
  resizing.observe($(".stage"));
  document.addEventListener("keydown", onKey);
  const line = openLine(`/live/saga/${game}`, { show, refuse, setTriggerValue });
  return (root.stop = () => {
    play(false);
    resizing.disconnect();
    document.removeEventListener("keydown", onKey);
    line.close();
  });
}
