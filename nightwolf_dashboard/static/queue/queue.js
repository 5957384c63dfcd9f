// Draws the scenes that queue/live.py sends, and sends back presses.

function asClock(milliseconds) {
  const hours = Math.floor(milliseconds / 3_600_000);
  return `${hours ? `${hours}:` : ""}${new Date(milliseconds).toISOString().slice(14, 19)}`;
}

// A scene's `seconds` are those waited, or if negative those still to wait.
export default function ({ parentElement: root, data: [tournament], setTriggerValue }) {
  const $ = (selector) => root.querySelector(selector);
  let since = null;

  function show({ scene }) {
    write($("h1"), scene.title);
    write($(".prompt"), scene.prompt);
    drawButtons($(".buttons"), scene.buttons, (command) => whileBusy($(".queue"), () => line.ask(command)));
    since = scene.seconds === null ? null : Date.now() - 1000 * scene.seconds;
    drawWait();
  }

  function drawWait() {
    write($(".waited"), since === null ? "" : asClock(Math.abs(Date.now() - since)));
  }

  // Streamlit may run this function again on the same elements.
  root.stop?.();
  standAt({ queue: tournament });
  $(".buttons").drawn = null;
  const line = openLine(`/live/queue?tournament=${tournament}`, { show, refuse: (text) => write($(".refusal"), text), setTriggerValue });
  const ticking = setInterval(drawWait, 1000);
  return (root.stop = () => {
    clearInterval(ticking);
    line.close();
  });
}
