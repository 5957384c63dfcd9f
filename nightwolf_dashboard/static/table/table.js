// Draws the scenes that table/live.py sends, and sends back taps.

const SETTLE_MS = 500; // The second half of a double click must not land in the next phase.

function clockFace(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const [first, ...rest] = [...(hours ? [hours] : []), minutes, seconds % 60];
  return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}

export default function ({ parentElement: root, data: game, setTriggerValue }) {
  const $ = (selector) => root.querySelector(selector);
  const refuse = (text) => write($(".refusal"), text);
  const ask = (command) => line.ask({ ...command, moment: scene.moment });
  let scene, deadline, selected, settling;

  function show(news, isFirst) {
    if (isFirst) log.clear();
    drawStage(root, news.scene);
    if (isFirst || news.scene.moment !== scene.moment) {
      selected = null;
      refuse("");
      settle();
      $(".seats").scrollTop = 0;
    }
    scene = news.scene;
    deadline = scene.seconds === null ? null : Date.now() + 1000 * scene.seconds;
    draw();
    log.append(news.lines);
  }

  function settle() {
    const block = (isBlocked) => [$(".actions"), $(".seats")].forEach((node) => node.classList.toggle("settling", isBlocked));
    block(true);
    clearTimeout(settling);
    settling = setTimeout(block, SETTLE_MS, false);
  }

  function draw() {
    Object.assign($(".game").dataset, { moment: scene.moment, role: scene.role.name });
    drawStage(root, scene);
    write($(".prompt"), scene.prompt);
    write($(".terms span"), scene.terms);
    write($(".role h2"), scene.role.title);
    fill($(".role div"), scene.role.lines, (text) => element("p", text));
    fill($(".warnings"), scene.warnings, (text) => element("p", text, "line warning"));
    drawSeats(root, scene.seats, selected, tap);
    drawPanel(scene.panel);
    drawOffer(scene.offer);
    drawActions();
    drawComposer(scene.audiences);
    drawClock();
  }

  function tap(place) {
    const { taps, seat } = scene.seats[place];
    if (!scene.confirms) return move(taps[0].kind, seat);
    selected = place;
    draw();
    $(".confirm").focus();
  }

  function move(kind, target) {
    ask({ do: "move", kind, target });
  }

  function makeConfirm({ kind, label }) {
    const button = element("button", label, "confirm primary");
    button.onclick = () => {
      move(kind, scene.seats[selected].seat);
      selected = null;
      settle();
      draw();
      $(".ready").focus();
    };
    return button;
  }

  function drawPanel(panel) {
    $(".panel").hidden = !panel;
    if (!panel) return;
    write($(".panel h3"), panel.title);
    write($(".panel p"), panel.text);
    write($(".panel .note"), panel.note);
    drawRows($(".panel dl"), panel.rows);
  }

  function drawOffer(offer) {
    $(".offer").hidden = !offer;
    write($(".offer p"), offer?.text ?? "");
    write($(".caution"), offer?.caution ?? "");
  }

  function drawActions() {
    const taps = scene.seats[selected]?.taps ?? [];
    fill($(".confirms"), taps, makeConfirm);
    drawButtons($(".steps"), scene.buttons, (command) => whileBusy($(".actions"), () => ask(command)));
    $(".abstain").hidden = scene.abstain === null;
    $(".leave").hidden = !scene.leave;
    $(".ready").hidden = !scene.ready;
    $(".ready").ariaPressed = scene.ready?.pressed ?? false;
    $(".ready").classList.toggle("primary", taps.length === 0 && Boolean(scene.ready?.is_next));
    write($(".ready"), scene.ready?.label ?? "");
  }

  function drawClock() {
    if (!scene) return;
    const seconds = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    write($(".clock"), deadline && line.isOpen() ? clockFace(seconds) : "");
    $(".clock").classList.toggle("urgent", seconds <= 10);
  }

  $(".abstain").onclick = () => move(scene.abstain, null);
  $(".ready").onclick = ({ detail: clicks }) => clicks > 1 || ask({ do: "ready", is_ready: !scene.ready.pressed });
  PHONE.onchange = () => scene && draw();

  // Streamlit may run this function again on the same elements.
  root.stop?.();
  for (const drawn of root.querySelectorAll(".confirms, .steps")) drawn.drawn = null;
  const log = openLog($(".log"));
  const drawComposer = openComposer($(".composer"), ask);
  const line = openLine(`/live/${game}`, { show, refuse, setTriggerValue });
  const ticking = setInterval(drawClock, 250);
  return (root.stop = () => {
    clearInterval(ticking);
    log.close();
    line.close();
  });
}
