// What every component's scripts share. Text is only ever set as text.

const STOPPED = "Nightwolf is not answering. Your place is kept, and this page will come back by itself.";
const RECONNECT_MS = 1000;
const LEAVE_MS = 3000;
const SURE_MS = 8000;
const COPIED_MS = 2500;

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function addressOf(place) {
  return `${location.origin}/?${new URLSearchParams(place)}`;
}

// For a place that the page was led to. A new entry in its history would trap the Back button.
function standAt(place) {
  history.replaceState(history.state, "", addressOf(place));
}

// Setting the same text again would make a screen reader repeat it.
function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Replaces a node's children only if `data` has changed, so that focus and scrolling survive.
function fill(node, data, make) {
  const drawn = JSON.stringify(data);
  if (node.drawn !== drawn) node.replaceChildren(...data.flatMap(make));
  node.drawn = drawn;
}

function drawRows(list, rows) {
  fill(list, rows, ([term, detail]) => [element("dt", term), element("dd", detail)]);
}

function makeButton({ label, command, is_next: isNext, sure }, ask) {
  const button = element("button", label, isNext ? "primary" : "");
  button.onclick = ({ detail: clicks }) => {
    if (clicks > 1) return;
    if (!sure || button.textContent === sure) return ask(command);
    write(button, sure);
    setTimeout(write, SURE_MS, button, label);
  };
  return button;
}

function drawButtons(node, buttons, ask) {
  fill(node, buttons, (button) => makeButton(button, ask));
}

// `field` holds a read-only input and its Copy button.
function offerLink(field, address) {
  const [link, button] = ["input", "button"].map((tag) => field.querySelector(tag));
  if (link.value !== address) link.value = address;
  link.onfocus = () => link.select();
  button.onclick = () => {
    link.focus();
    // A party's page is plain HTTP, and so has no navigator.clipboard.
    write(button, document.execCommand("copy") ? "Copied" : "Copy it by hand");
    setTimeout(write, COPIED_MS, button, "Copy");
  };
}

// A WebSocket that reconnects by itself. `ask` gives the answer to a command, as sockets.py sends it.
function openLine(path, { show, refuse, setTriggerValue, renews = true }) {
  const waiting = [];
  let socket, opened, reconnect, leaving;

  function connect() {
    let isFirst = true;
    let farewell = STOPPED;
    socket = new WebSocket(new URL(path, location.href.replace("http", "ws")));
    opened = new Promise((resolve) => ["open", "close"].forEach((type) => socket.addEventListener(type, resolve)));
    socket.onmessage = ({ data }) => {
      const news = JSON.parse(data);
      if (news.farewell) farewell = news.farewell;
      if (news.answer) waiting.shift()(news.answer);
      if (!news.scene) return;
      if (isFirst) refuse("");
      show(news, isFirst);
      isFirst = false;
      if (news.scene.go) go(news.scene.go);
    };
    socket.onclose = () => {
      refuse(farewell);
      for (const answer of waiting.splice(0)) answer({ refusal: farewell });
      reconnect = setTimeout(connect, RECONNECT_MS);
    };
  }

  async function ask(command) {
    if (socket.readyState === WebSocket.CONNECTING) await opened;
    if (socket.readyState !== WebSocket.OPEN) return { refusal: STOPPED };
    refuse("");
    socket.send(JSON.stringify(command));
    const answer = await new Promise((resolve) => waiting.push(resolve));
    if (answer.refusal) refuse(answer.refusal);
    if (answer.go) go(answer.go);
    return answer;
  }

  // Asking Streamlit is quicker than loading the page, but after a restart it may not answer.
  function go(place) {
    if (leaving) return;
    leaving = setTimeout(() => location.assign(addressOf(place)), LEAVE_MS);
    setTriggerValue("go", place);
  }

  function hangUp() {
    clearTimeout(reconnect);
    socket.onclose = socket.onmessage = null;
    socket.close();
  }

  // A phone that was locked may hold a dead socket without knowing it, and a clock that stood still.
  function renew() {
    if (!renews || document.hidden || waiting.length) return;
    hangUp();
    connect();
  }

  function close() {
    document.removeEventListener("visibilitychange", renew);
    clearTimeout(leaving);
    hangUp();
  }

  document.addEventListener("visibilitychange", renew);
  connect();
  return { ask, close, isOpen: () => socket.readyState === WebSocket.OPEN };
}

// For commands that move tokens: nothing in `node` can be pressed until the answer has come.
async function whileBusy(node, ask) {
  if (node.ariaBusy === "true") return { refusal: "Busy" };
  node.ariaBusy = true;
  const answer = await ask();
  node.ariaBusy = false;
  return answer;
}
