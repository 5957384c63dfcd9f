// The tabs beside the table. On a phone, every tab but the first folds the seats away.

const LEAST_LOG_PX = 70;

function openPanes({ root, $, signal }) {
  const tabs = [...root.querySelectorAll('[role="tab"]')];
  let chosen = "table";
  const isTalk = () => chosen === "table" || chosen === "talk";
  const isTalkInSight = () => $(".log").clientHeight >= LEAST_LOG_PX; // A short phone has no room under the seats.

  function choose(pane) {
    chosen = pane;
    const shown = isTalk() && !PHONE.matches ? "talk" : pane;
    $(".game").dataset.pane = shown;
    for (const tab of tabs) {
      tab.ariaSelected = tab.dataset.pane === shown;
      tab.tabIndex = tab.dataset.pane === shown ? 0 : -1;
    }
    for (const each of root.querySelectorAll('[role="tabpanel"]')) each.hidden = each.id !== (isTalk() ? "talk" : pane);
    if (isTalkInSight()) $("#tab-talk").classList.remove("unread");
  }

  for (const tab of tabs) tab.onclick = tab.onfocus = () => choose(tab.dataset.pane);
  PHONE.addEventListener("change", () => choose(chosen), { signal });
  choose(chosen);
  return {
    // A vote must not pass unseen behind another tab.
    beginPhase: (scene) => PHONE.matches && !scene.is_talk && choose("table"),
    noteTalk: () => isTalkInSight() || $("#tab-talk").classList.add("unread"),
    showTalk: () => isTalkInSight() || choose("talk"),
  };
}
