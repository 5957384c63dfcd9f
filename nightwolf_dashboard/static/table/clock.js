// The countdown. It runs on the monotonic clock, which nobody sets, and wakes once a second.

const DRIFT_MS = 2000;
const URGENT_SECONDS = 10;

function clockFace(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const [first, ...rest] = [...(hours ? [hours] : []), minutes, seconds % 60];
  return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}

function openClock({ $, ask, signal }, isConnected, alerts) {
  const epoch = () => Date.now() - performance.now();
  let seen, deadline, lastEpoch, ticking, warning, warnedOf;

  function tick() {
    clearTimeout(ticking);
    if (deadline === undefined) return;
    const left = Math.max(0, deadline - performance.now());
    const seconds = Math.ceil(left / 1000);
    const isShown = seen.is_timed && isConnected();
    write($(".clock"), isShown ? clockFace(seconds) : "");
    $(".clock").classList.toggle("urgent", seconds <= URGENT_SECONDS);
    $(".lapse").hidden = !isShown;
    if (seen.offer) write($(".lapse b"), clockFace(seconds + seen.offer.seconds_after_phase));
    if (seen.is_timed && left > 0 && !document.hidden) ticking = setTimeout(tick, left % 1000 || 1000);
    if (Math.abs(epoch() - lastEpoch) > DRIFT_MS) askTheChain();
  }

  // The two clocks part when one is set, or when the machine sleeps and the other stands still.
  async function askTheChain() {
    lastEpoch = epoch();
    const { seconds } = await ask({ do: "clock" });
    if (seconds !== undefined) set(seconds);
  }

  function warn() {
    warnedOf = seen.moment;
    alerts.raise(`${seen.warn_at} seconds left`, "deadline");
  }

  function set(seconds) {
    [deadline, lastEpoch] = [performance.now() + 1000 * seconds, epoch()];
    tick();
    // One timer of its own: a hidden tab runs a chain of them only once a minute.
    clearTimeout(warning);
    if (seen.warn_at && seconds > 0 && warnedOf !== seen.moment) warning = setTimeout(warn, 1000 * (seconds - seen.warn_at));
  }

  function draw(face) {
    seen = face;
    tick();
  }

  document.addEventListener("visibilitychange", tick, { signal });
  signal.addEventListener("abort", () => [ticking, warning].forEach(clearTimeout));
  return { set, draw };
}
