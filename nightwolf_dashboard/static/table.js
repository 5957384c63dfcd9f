// Draws the scenes that live.py sends, and sends back taps. Text is only ever set as text.

const RUNES = [
  "M1 10V0M1 3l4-3M1 6l5-4", "M1 10V0l4 3v7", "M1 0v10M1 2l4 3-4 3", "M1 10V0l4 3M1 3l4 3",
  "M1 10V0l4 2.5L1 5l4 5", "M0 0l6 10M6 0L0 10", "M1 0v10M5 0v10M1 4l4 2", "M3 0v10M0 3l6 4",
  "M3 10V0M0 0l3 4 3-4", "M4 0L1 4l4 2-3 4", "M3 10V0M0 3l3-3 3 3", "M0 10V0l3 4 3-4v10",
  "M0 10l6-7-3-3-3 3 6 7",
];
const STOPPED = "Nightwolf has stopped. Start it again: your seat is kept.";
const RECONNECT_MS = 1000;
const SETTLE_MS = 500; // The second half of a double click must not land in the next phase.

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

export default function ({ parentElement: root, data: game }) {
  const $ = (selector) => root.querySelector(selector);
  const input = $("#words");
  const drafts = {}; // One for each channel, so that words meant for the pack never reach the hall.
  let socket, scene, deadline, selected, reconnect, settling;
  let isFollowing = true;

  // Setting the same text again would make a screen reader repeat it.
  const write = (node, text) => node.textContent !== text && (node.textContent = text);
  const refuse = (text) => write($(".refusal"), text);

  function connect() {
    let fresh = true;
    socket = new WebSocket(new URL(`/live/${game}`, location.href.replace("http", "ws")));
    socket.onmessage = ({ data }) => {
      const news = JSON.parse(data);
      if (news.refusal) return refused(news);
      if (fresh) $(".log").replaceChildren();
      if (fresh || news.scene.moment !== scene.moment) {
        selected = null;
        refuse("");
        settle();
      }
      fresh = false;
      switchDraft(scene?.composer.channel, news.scene.composer.channel);
      scene = news.scene;
      deadline = scene.seconds === null ? null : Date.now() + 1000 * scene.seconds;
      draw();
      append(news.lines);
    };
    socket.onclose = () => {
      if (!$(".refusal").textContent) refuse(STOPPED);
      deadline = null;
      reconnect = setTimeout(connect, RECONNECT_MS);
    };
  }

  function settle() {
    const block = (isBlocked) => [$(".buttons"), $(".seats")].forEach((node) => node.classList.toggle("settling", isBlocked));
    block(true);
    clearTimeout(settling);
    settling = setTimeout(block, SETTLE_MS, false);
  }

  function send(command) {
    if (socket.readyState !== WebSocket.OPEN) return false;
    refuse("");
    socket.send(JSON.stringify({ ...command, moment: scene.moment }));
    return true;
  }

  function refused({ refusal, unsent }) {
    refuse(refusal);
    if (unsent?.channel === scene?.composer.channel && unsent) input.value = unsent.text + input.value;
    else if (unsent) drafts[unsent.channel] = unsent.text;
  }

  function switchDraft(from, to) {
    if (from === to) return;
    if (from) drafts[from] = input.value;
    input.value = drafts[to] ?? "";
  }

  function draw() {
    Object.assign($(".game").dataset, { sky: scene.sky, moment: scene.moment, role: scene.role.name });
    write($(".title"), scene.title);
    write($(".prompt"), scene.prompt);
    write($(".role h2"), scene.role.title);
    $(".role div").replaceChildren(...scene.role.lines.map((line) => element("p", line)));
    scene.seats.forEach(drawSeat);
    drawPanel(scene.panel);
    drawActions();
    drawComposer(scene.composer);
    drawClock();
  }

  function drawSeat(seat, place) {
    const button = $(".seats").children[place] ?? addSeat(seat, place);
    for (const state of ["you", "dead", "nominee"]) button.classList.toggle(state, seat[state]);
    button.classList.toggle("is-ready", seat.ready);
    button.classList.toggle("chosen", seat.chosen || (place === selected && seat.tap !== null));
    button.dataset.role = seat.role;
    button.disabled = !seat.tap;
    const said = [seat.tap?.label ?? seat.name, seat.dead && "eliminated", seat.tag, seat.note];
    button.ariaLabel = button.title = said.filter(Boolean).join(", ");
    write(button.querySelector(".name"), seat.you ? `${seat.name} (you)` : seat.name);
    write(button.querySelector(".tag"), seat.tag);
    write(button.querySelector(".note"), seat.note);
  }

  function addSeat(seat, place) {
    const button = $("#seat").content.firstElementChild.cloneNode(true);
    button.style.setProperty("--angle", `${90 + (360 * place) / scene.seats.length}deg`);
    button.style.setProperty("--hue", (seat.seat * 137) % 360);
    button.querySelector("path").setAttribute("d", RUNES[seat.seat % RUNES.length]);
    button.onclick = () => {
      if (!scene.seats[place].tap.confirm) return move(place);
      selected = place;
      draw();
      $(".confirm").focus();
    };
    return $(".seats").appendChild(button);
  }

  function move(place) {
    const { tap, seat } = scene.seats[place];
    send({ do: "move", kind: tap.kind, target: seat });
  }

  function drawPanel(panel) {
    $(".panel").hidden = !panel;
    if (!panel) return;
    write($(".panel h3"), panel.title);
    write($(".panel p"), panel.text);
    const cells = panel.rows.flatMap(([term, detail]) => [element("dt", term), element("dd", detail)]);
    if ($(".panel dl").textContent !== panel.rows.flat().join("")) $(".panel dl").replaceChildren(...cells);
  }

  function drawActions() {
    const tap = scene.seats[selected]?.tap;
    $(".confirm").hidden = !tap;
    write($(".confirm"), tap?.label ?? "");
    $(".abstain").hidden = scene.abstain === null;
    $(".leave").hidden = !scene.leave;
    $(".ready").hidden = !scene.ready;
    $(".ready").ariaPressed = scene.ready?.pressed ?? false;
    $(".ready").classList.toggle("primary", !tap && Boolean(scene.ready?.is_next));
    write($(".ready"), scene.ready?.label ?? "");
  }

  function drawComposer({ channel, label, hint }) {
    $(".composer").dataset.channel = channel ?? "";
    write($(".composer label"), label);
    input.placeholder = hint;
    input.disabled = $(".composer button").disabled = !channel;
  }

  function drawClock() {
    const seconds = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    write($(".clock"), deadline ? text : "");
    $(".clock").classList.toggle("urgent", seconds <= 10);
  }

  function append(lines) {
    for (const { style, text, speaker } of lines) {
      const line = $(".log").appendChild(element("p", "", `line ${style}`));
      if (speaker) line.append(element("b", speaker));
      line.append(element("bdi", text));
    }
    follow();
  }

  function follow() {
    if (isFollowing) $(".log").scrollTop = $(".log").scrollHeight;
  }

  // Only the reader's own scrolling stops the log from following: a change of layout scrolls it too.
  let readerScrolledAt = 0;
  for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
    $(".log").addEventListener(type, () => (readerScrolledAt = Date.now()), { passive: true });
  }
  $(".log").onscroll = ({ target: log }) => {
    const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    if (isAtEnd || Date.now() - readerScrolledAt < 1000) isFollowing = isAtEnd;
  };

  $(".confirm").onclick = () => {
    move(selected);
    settle();
    $(".ready").focus();
  };
  $(".abstain").onclick = () => send({ do: "move", kind: scene.abstain, target: null });
  $(".ready").onclick = ({ detail: clicks }) => clicks > 1 || send({ do: "ready", is_ready: !scene.ready.pressed });
  $(".composer").onsubmit = (event) => {
    event.preventDefault();
    const text = input.value.toWellFormed();
    if (text.trim() && send({ do: "say", channel: scene.composer.channel, text })) input.value = "";
  };

  // Streamlit may run this function again on the same elements.
  root.stop?.();
  $(".seats").replaceChildren();
  const ticking = setInterval(drawClock, 250);
  const resizing = new ResizeObserver(follow);
  resizing.observe($(".log"));
  connect();
  return (root.stop = () => {
    resizing.disconnect();
    clearInterval(ticking);
    clearTimeout(reconnect);
    socket.onclose = socket.onmessage = null;
    socket.close();
  });
}
