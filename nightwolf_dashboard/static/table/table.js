// Puts the table's parts together, and hands them the news that table/feed.py sends.

function layOver(scene, changes) {
  const isDict = (value) => value?.constructor === Object;
  for (const [key, value] of Object.entries(changes)) {
    if (isDict(value) && isDict(scene[key])) layOver(scene[key], value);
    else scene[key] = value;
  }
}

function drawDeadEnd(root, reason) {
  root.querySelector(".game").classList.add("dead-end");
  write(root.querySelector(".prompt"), reason);
  drawLinks(root, [{ label: "Back to the hall", place: { hall: "" } }]);
}

function openTable(root, table, line, signal) {
  const $ = (selector) => root.querySelector(selector);
  const ask = (command) => line.ask({ ...command, moment: scene.moment });
  let scene, moment;

  const notebook = openNotebook(table.notebook, signal);
  const page = { root, $, table, notebook, ask, signal, draw };
  const [alerts, card, moves, panes] = [openAlerts, openCard, openMoves, openPanes].map((open) => open(page));
  const [log, drawComposer] = [openLog(page), openComposer(page, panes.showTalk)];
  const clock = openClock(page, line.isOpen, alerts);
  openNotes(page);
  offerLink(page.$(".share"), page.table.link);
  openKeyboard(page, () => moves.cancel() || card.hide());
  PHONE.addEventListener("change", draw, { signal });
  notebook.watch(draw);

  function show(news, isFirst) {
    if (isFirst) scene = {};
    layOver(scene, news.scene);
    if (scene.moment !== moment) {
      if (moment) alerts.raise(scene.title, "phase");
      moves.beginPhase();
      panes.beginPhase(scene);
      moment = scene.moment;
    }
    if (Object.keys(news.scene).length) draw();
    if ("seconds" in news) clock.set(news.seconds);
    if (news.ballots) drawBallots(page, news.ballots);
    const heard = log.append(isFirst ? log.missing(news.lines ?? []) : (news.lines ?? []));
    if (isFirst) return;
    if (heard.length) panes.noteTalk();
    if (heard.some((each) => each.names_me)) alerts.raise("You are named", "named");
  }

  function draw() {
    const seen = card.face(scene);
    $(".game").dataset.moment = seen.moment;
    drawStage(root, seen);
    write($(".terms"), seen.terms);
    write($(".count b"), seen.count.now);
    write($(".count span"), seen.count.source);
    card.draw(seen);
    moves.draw(seen, card.isDue(seen));
    drawPanel(page, seen.panel);
    drawComposer(seen.audiences);
    clock.draw(seen);
    log.follow();
    keepTabStops(root);
  }

  return show;
}

export default function ({ parentElement: root, data: [game], setTriggerValue }) {
  // Streamlit may run this function again on the same elements, which then start afresh.
  root.stop?.();
  root.blank ??= root.querySelector(".game").cloneNode(true);
  root.querySelector(".game").replaceWith(root.blank.cloneNode(true));

  standAt({ game });
  const closing = new AbortController();
  let showTable;
  function show(news) {
    root.querySelector(".game").classList.remove("dead-end");
    if (news.scene.dead_end) return drawDeadEnd(root, news.scene.dead_end);
    showTable ??= openTable(root, news.table, line, closing.signal);
    showTable(news, "table" in news);
  }
  const refuse = (text) => write(root.querySelector(".refusal"), text);
  const line = openLine(`/live/${game}`, { show, refuse, setTriggerValue });
  return (root.stop = () => {
    closing.abort();
    line.close();
  });
}
