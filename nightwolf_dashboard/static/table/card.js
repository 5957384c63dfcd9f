// The role card. It starts face down on every load, and the whole page shows the matching face.

function openCard({ $, notebook, draw: redraw }) {
  let isTurned = false;
  let card;

  function turn(isUp) {
    if (!card || card.is_public || isUp === isTurned) return false;
    isTurned = isUp;
    if (isUp) notebook.set("looked at", card.deal);
    redraw();
    return true;
  }

  function face(scene) {
    if (scene.card?.deal !== card?.deal) isTurned = false;
    card = scene.card && { ...scene.card };
    isTurned ||= Boolean(card?.is_public);
    return isTurned ? { ...scene, ...scene.turned } : scene;
  }

  const isUnread = () => Boolean(card) && !isTurned && notebook.get("looked at") !== card.deal;

  function draw(seen) {
    $(".game").classList.toggle("turned", isTurned);
    $(".game").classList.toggle("watching", !card);
    $(".aside").dataset.role = isTurned ? card.role : "";
    $(".card-back").hidden = isTurned;
    write($(".who"), card?.back ?? "You are watching");
    write($(".about"), card ? "Your card is face down." : "This is the public record, live.");
    if (!card) return;
    $(".role").hidden = !isTurned;
    write($(".role h2"), card.title);
    fill($(".role div"), card.lines, (text) => element("p", text));
    $(".turn").hidden = card.is_public;
    $(".turn").ariaExpanded = isTurned;
    write($(".turn"), isTurned ? "Hide role" : "Show role");
    $(".cue").hidden = !isUnread() || seen.needs_card;
    fill($(".warnings"), seen.warnings, (text) => element("p", text, "line warning"));
  }

  $(".turn").onclick = () => turn(!isTurned);
  $(".look").onclick = () => {
    turn(true);
    $(".turn").focus();
  };
  return { face, draw, hide: () => turn(false), isDue: (seen) => isUnread() || Boolean(seen.needs_card) };
}
