// The seats and the bar under them: what may be done now, and how far each move has come.

const SETTLE_MS = 500; // The second half of a double click must not land in the next phase.

function drawLinks(root, links) {
  fill(root.querySelector(".links"), links, ({ label, place }) => Object.assign(element("a", label), { href: addressOf(place) }));
}

function makeStep({ label, step, state, hint }) {
  const item = element("li", "");
  item.dataset.step = step;
  item.title = hint;
  item.append(element("bdi", label), " ", element("i", ""), element("b", state));
  return item;
}

function openMoves({ root, $, table, notebook, ask, draw: redraw }) {
  let seen, seats, selected, settling;
  let unanswered = []; // Taps shown before their answer, and taken back with a refusal.
  let wantsReady = null;

  function settle() {
    $(".game").classList.add("settling");
    clearTimeout(settling);
    settling = setTimeout((game) => game.classList.remove("settling"), SETTLE_MS, $(".game"));
  }

  function beginPhase() {
    [selected, unanswered, wantsReady] = [null, [], null];
    write($(".refusal"), "");
    settle();
    $(".seats")?.scrollTo(0, 0);
  }

  async function move(tap, target) {
    const made = { ...tap, target };
    unanswered.push(made);
    selected = null;
    redraw();
    await ask({ do: "move", kind: tap.kind, target });
    unanswered = unanswered.filter((each) => each !== made);
    redraw();
  }

  function tapSeat(place) {
    const { taps, seat } = seats[place];
    if (!seen.confirms) return move(taps[0], seat);
    selected = place === selected ? null : place;
    redraw();
    $(".confirm")?.focus();
  }

  function makeConfirm(tap) {
    const button = element("button", tap.label, "confirm primary");
    button.onclick = () => {
      settle();
      move(tap, seats[selected].seat);
      $(".prompt").focus();
    };
    return button;
  }

  function cancel() {
    const seat = $(".seat.selected");
    if (!seat) return false;
    selected = null;
    redraw();
    seat.focus();
    return true;
  }

  // A secret move is shown only by the face that offers it.
  const isOffered = ({ kind }) => Object.values(seen.seats).some(({ taps }) => taps?.some((tap) => tap.kind === kind));

  function seatsWith(taps) {
    const all = Object.values(seen.seats).map((seat) => ({ ...seat, mark: notebook.get(`mark ${seat.seat}`) }));
    for (const { mark, target } of taps) {
      const cleared = Object.fromEntries(Object.keys(mark).map((key) => [key, undefined]));
      for (const seat of all) {
        if (seat.seat === target) Object.assign(seat, mark);
        else if (mark.tag && seat.tag === mark.tag) Object.assign(seat, cleared);
      }
    }
    // The player's own seat comes first, and is drawn nearest to them.
    return [...all.splice(table.seat ?? 0), ...all];
  }

  function drawTrail(taps) {
    const steps = new Map((seen.trail ?? []).map((step) => [step.kind, step]));
    for (const { kind, label } of taps) steps.set(kind, { kind, label, ...seen.sealed });
    fill($(".trail"), [...steps.values()], makeStep);
  }

  function drawReady(isNext) {
    const { ready } = seen;
    $(".ready").hidden = !ready;
    if (!ready) return;
    const isPressed = wantsReady ?? ready.pressed;
    $(".ready").ariaPressed = isPressed;
    $(".ready").classList.toggle("primary", isNext && ready.is_next && !isPressed);
    write($(".ready"), ready.label);
  }

  function draw(face, isCardDue) {
    seen = face;
    const taps = unanswered.filter(isOffered);
    seats = seatsWith(taps);
    drawSeats(root, seats, selected, tapSeat);
    const confirms = seats[selected]?.taps ?? [];
    fill($(".confirms"), confirms, makeConfirm);
    write($(".prompt"), seen.prompt);
    $(".offer").hidden = !seen.offer;
    write($(".offer p"), seen.offer?.text ?? "");
    write($(".caution"), seen.offer?.caution ?? "");
    drawTrail(taps);
    $(".look").hidden = !isCardDue || confirms.length > 0 || seen.buttons.length > 0;
    drawButtons($(".steps"), seen.buttons ?? [], (command) => whileBusy($(".actions"), () => ask(command)));
    $(".abstain").hidden = !seen.abstain;
    drawReady(!isCardDue && confirms.length === 0);
    drawLinks(root, seen.links);
  }

  $(".abstain").onclick = () => move(seen.abstain, null);
  $(".ready").onclick = async ({ detail: clicks }) => {
    if (clicks > 1 || wantsReady !== null) return;
    wantsReady = !seen.ready.pressed;
    redraw();
    await ask({ do: "ready", is_ready: wantsReady });
    wantsReady = null;
    redraw();
  };
  return { beginPhase, cancel, draw };
}
