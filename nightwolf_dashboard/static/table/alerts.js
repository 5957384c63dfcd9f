// A sound and the tab's title, for a player who is looking elsewhere. Neither depends on a role.

const CHIMES = { phase: [392, 587], deadline: [880, 880, 880], named: [659] }; // Hertz.
const NOTE_SECONDS = 0.18;

function chime(audio, notes) {
  notes.forEach((frequency, beat) => {
    const at = audio.currentTime + beat * NOTE_SECONDS;
    const [voice, volume] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + 2 * NOTE_SECONDS);
    voice.connect(volume).connect(audio.destination);
    voice.start(at);
    voice.stop(at + 2 * NOTE_SECONDS);
  });
}

function openAlerts({ $, signal }) {
  const settings = openNotebook("alerts", signal);
  const [sound, title] = [$('[name="sound"]'), $('[name="title"]')];
  let plainTitle, audio, resting;

  // A running context keeps the audio device busy, so it rests between sounds.
  function play(notes) {
    audio ??= new AudioContext();
    audio.resume().then(() => audio.state === "running" && chime(audio, notes), () => {});
    clearTimeout(resting);
    resting = setTimeout(() => audio.suspend(), 1500);
  }

  function raise(text, kind) {
    if (sound.checked && navigator.userActivation?.hasBeenActive !== false) play(CHIMES[kind]);
    if (!title.checked || (!document.hidden && document.hasFocus())) return;
    plainTitle ??= document.title;
    document.title = `● ${text} · ${plainTitle}`;
  }

  function restoreTitle() {
    if (plainTitle) document.title = plainTitle;
    plainTitle = undefined;
  }

  function drawSettings() {
    sound.checked = settings.get("sound") ?? false;
    title.checked = settings.get("title") ?? true;
  }

  drawSettings();
  settings.watch(drawSettings);
  title.onchange = () => settings.set("title", title.checked);
  sound.onchange = () => {
    settings.set("sound", sound.checked);
    if (sound.checked) play(CHIMES.phase);
  };
  addEventListener("focus", restoreTitle, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || restoreTitle(), { signal });
  signal.addEventListener("abort", () => {
    restoreTitle();
    clearTimeout(resting);
    audio?.close();
  });
  return { raise };
}
