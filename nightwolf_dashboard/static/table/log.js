// The talk and events, which keep to their last line unless the reader has scrolled away.

function openLog(log) {
  let isFollowing = true;
  let readerScrolledAt = 0;

  function follow() {
    if (isFollowing) log.scrollTop = log.scrollHeight;
  }

  function append(lines) {
    for (const { style, text, speaker } of lines) {
      const line = log.appendChild(element("p", "", `line ${style}`));
      if (speaker) line.append(element("b", speaker));
      line.append(element("bdi", text));
    }
    if (lines.length) follow();
  }

  // A change of layout scrolls the log too, so the reader's own scrolling is told apart.
  for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
    log.addEventListener(type, () => (readerScrolledAt = Date.now()), { passive: true });
  }
  log.onscroll = () => {
    const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    if (isAtEnd || Date.now() - readerScrolledAt < 1000) isFollowing = isAtEnd;
  };
  const resizing = new ResizeObserver(follow);
  resizing.observe(log);
  return { append, clear: () => log.replaceChildren(), close: () => resizing.disconnect() };
}
