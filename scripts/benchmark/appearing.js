// Follows a link to `query`, or with none awaits the page that is loading. Gives the milliseconds
// until its script has ended and all of it is painted, and whether it is a refusal.
async (query) => {
  const frame = () => new Promise(requestAnimationFrame);
  const within = (key, selector) =>
    [...document.querySelectorAll(`.st-key-${key} [data-testid="stBidiComponentIsolated"]`)]
      .flatMap((each) => [...(each.shadowRoot?.querySelectorAll(selector) ?? [])]);
  const [old, start] = [new Set(within("page", ".sheet > *")), query ? performance.now() : 0];
  if (query) {
    const link = Object.assign(document.createElement("a"), { href: query });
    within("ways", ".sheet")[0].append(link);
    link.click();
  }
  const isRefused = () => Boolean(document.querySelector('p.refusal, [data-testid="stException"]') || within("page", '[role="alert"]:not(:empty)').length);
  const isDrawn = () => within("page", ".sheet > *").some((each) => !old.has(each));
  const isStill = () =>
    document.querySelector('[data-test-script-state="notRunning"]') && !document.querySelector('[data-testid="stSkeleton"]');
  while (!((isDrawn() || isRefused()) && isStill())) {
    if (performance.now() > start + 60_000) throw new Error(`${location} did not appear.`);
    await frame();
  }
  await frame();
  return [performance.now() - start, isRefused()];
}
