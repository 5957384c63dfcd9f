// What this browser remembers, under one key. All its tabs share it.

function openNotebook(name, signal) {
  const key = `nightwolf ${name}`;
  const watchers = [];
  let pages = {};

  function read() {
    try {
      pages = JSON.parse(localStorage.getItem(key)) ?? pages;
    } catch {} // Where storage is barred, the notebook lasts as long as the page.
  }

  function set(entry, value) {
    read();
    pages[entry] = value;
    try {
      localStorage.setItem(key, JSON.stringify(pages));
    } catch {}
    for (const watcher of watchers) watcher(entry);
  }

  function hearOtherTab(event) {
    if (event.key !== key) return;
    read();
    for (const watcher of watchers) watcher();
  }

  read();
  addEventListener("storage", hearOtherTab, { signal });
  return { get: (entry) => pages[entry], set, watch: (watcher) => watchers.push(watcher) };
}
