// The sky and the fire. A page needs only `<div class="game"><section class="stage"></section></div>`.

const PHONE = matchMedia("(max-width: 760px)");

function stamp(root, template) {
  return root.querySelector(`template#${template}`).content.cloneNode(true);
}

function stageOf(root) {
  const stage = root.querySelector(".stage");
  if (!stage.firstElementChild) stage.append(stamp(root, "stage"));
  return stage;
}

// `sky` is "day", "dusk" or "night".
function drawStage(root, { sky, title }) {
  root.querySelector(".game").dataset.sky = sky;
  write(stageOf(root).querySelector(".title"), title);
}
