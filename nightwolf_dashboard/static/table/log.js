// The talk and events, which keep to their last line unless the reader has scrolled away.

const EVERYONE = "";
const NAMING_ME = "me";

function openLog({ root, $, table, notebook, signal }) {
  const [log, sieve] = [$(".log"), $(".sieve select")];
  const isMuted = (seat) => Boolean(notebook.get(`mute ${seat}`));
  const speaker = () => table.folk[sieve.value] && Number(sieve.value);
  let isFollowing = true;
  let readerScrolledAt = 0;

  function follow() {
    if (isFollowing) log.scrollTop = log.scrollHeight;
  }

  // Choosing a muted speaker shows their words, so that nothing said is ever out of reach.
  function sift(node) {
    const { seat, style, names_me: namesMe } = node.line;
    if (sieve.value === EVERYONE) node.hidden = seat !== null && isMuted(seat);
    else if (sieve.value === NAMING_ME) node.hidden = style !== "heading" && (!namesMe || isMuted(seat));
    else node.hidden = style !== "heading" && seat !== speaker();
  }

  function makeLine(line) {
    const node = Object.assign(element("p", "", `line ${line.style}`), { line });
    node.classList.toggle("is-secret", line.is_secret);
    node.classList.toggle("names-me", line.names_me);
    if (line.seat !== null) node.append(makeShield(root, line.seat), element("b", line.speaker));
    node.append(element("bdi", line.text));
    sift(node);
    return node;
  }

  // Gives the talk that the reader may be told of. Each turn is laid out apart from the rest.
  function append(lines) {
    for (const line of lines) {
      if (line.style === "heading" || !log.lastChild) log.append(element("div", "", "turn-of-log"));
      log.lastChild.append(makeLine(line));
    }
    if (lines.length) follow();
    return lines.filter(({ seat, is_secret: isSecret }) => seat !== null && !isSecret && !isMuted(seat));
  }

  // A page that calls back is told everything again, but not in the order in which it happened.
  function missing(lines) {
    const shown = {};
    for (const { line } of log.querySelectorAll(".line")) (shown[JSON.stringify(line)] ??= []).push(line);
    return lines.filter((line) => !shown[JSON.stringify(line)]?.pop());
  }

  function drawSieve() {
    const muted = table.folk.filter((_, seat) => isMuted(seat));
    table.folk.forEach(({ name }, seat) => write(sieve.querySelector(`[value="${seat}"]`), isMuted(seat) ? `${name} (muted)` : name));
    $(".mute").hidden = [undefined, table.seat].includes(speaker());
    write($(".mute"), isMuted(speaker()) ? "Unmute" : "Mute");
    write($(".muted"), muted.length ? `${muted.length} muted` : "");
    log.querySelectorAll(".line").forEach(sift);
    isFollowing = true;
    follow();
  }

  sieve.append(new Option("Everyone", EVERYONE), new Option("Lines that name me", NAMING_ME));
  const byName = table.folk.map(({ name }, seat) => new Option(name, seat));
  sieve.append(...byName.sort((one, other) => one.text.localeCompare(other.text)));
  sieve.onchange = drawSieve;
  $(".mute").onclick = () => {
    const seat = speaker();
    sieve.value = EVERYONE;
    sieve.focus();
    notebook.set(`mute ${seat}`, !isMuted(seat));
  };
  log.onclick = ({ target }) => {
    if (!target.matches(".line b")) return;
    const { seat } = target.parentNode.line;
    sieve.value = seat === speaker() ? EVERYONE : seat;
    drawSieve();
  };
  notebook.watch((entry = "mute") => entry.startsWith("mute") && drawSieve());
  drawSieve();

  // A change of layout scrolls the log too, so the reader's own scrolling is told apart.
  for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
    log.addEventListener(type, () => (readerScrolledAt = performance.now()), { passive: true });
  }
  log.onscroll = () => {
    const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    if (isAtEnd || performance.now() - readerScrolledAt < 1000) isFollowing = isAtEnd;
  };
  const resizing = new ResizeObserver(follow);
  resizing.observe(log);
  signal.addEventListener("abort", () => resizing.disconnect());
  return { append, follow, missing };
}
