// Put into a table's page. It notes when things happen, by a clock that every tab shares.
(game) => {
  const now = () => performance.timeOrigin + performance.now();
  const shown = new Map();
  const waiting = new Map();

  new MutationObserver((changes) => {
    for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
      const text = node.matches?.(".line") && node.querySelector("bdi").textContent;
      shown.set(text, now());
      waiting.get(text)?.(shown.get(text));
    }
  }).observe(game.querySelector(".log"), { subtree: true, childList: true });

  // Resolves in the first frame in which `selector` matches.
  const frameWith = (selector) =>
    new Promise((resolve) => {
      const look = () => (game.querySelector(selector) ? resolve(now()) : requestAnimationFrame(look));
      requestAnimationFrame(look);
    });

  const probe = (window.probe = {
    line: (text) => shown.get(text) ?? new Promise((resolve) => waiting.set(text, resolve)),
  });
  const timeOf = (event) => performance.timeOrigin + event.timeStamp;
  game.addEventListener("keydown", (event) => event.key === "Enter" && (probe.entered = timeOf(event)), true);
  game.addEventListener("click", (event) => {
    const place = [...game.querySelectorAll(".seat")].indexOf(event.target.closest(".seat"));
    const effects = [`.seat.chosen:nth-child(${place + 1})`, '.trail [data-step="2"]'];
    probe.tap = Promise.all(effects.map(async (each) => (await frameWith(each)) - timeOf(event)));
  });
}
