// Draws the scenes that lobby/live.py sends, and sends back presses.

export default function ({ parentElement: root, data: [invitation], setTriggerValue }) {
  const $ = (selector) => root.querySelector(selector);
  const typed = (selector) => $(selector).value.toWellFormed();

  function ask(command) {
    const name = $(".naming").hidden ? null : typed("#name");
    return whileBusy($(".lobby"), () => line.ask({ ...command, name }));
  }

  function show({ scene }) {
    write($("h1"), scene.title);
    write($(".prompt"), scene.prompt);
    $(".lobby").classList.toggle("hosting", scene.hosts);
    $(".naming").hidden = !scene.asks_name;
    drawButtons($(".choices"), scene.buttons, ask);
    for (const column of root.querySelectorAll(".column")) column.hidden = false;
    drawRows($(".rules dl"), scene.rules);
    drawPot(scene.pot);
    drawBalance(scene.balance);
    drawInvitation(scene.invitation);
    Object.assign($(".watch"), { hidden: !scene.watch, href: addressOf(scene.watch ?? {}) });
    write($(".count"), scene.count);
    drawButtons($(".bots"), scene.bots, ask);
    $(".players").hidden = !scene.members;
    fill($(".players ol"), scene.members ?? [], makeMember);
  }

  function drawInvitation(invitation) {
    $(".invitation").hidden = !invitation;
    if (!invitation) return;
    offerLink($(".invitation"), invitation.link);
    write($(".reach"), invitation.reach);
    if (invitation.code) Object.assign($(".code"), { hidden: false, src: invitation.code });
  }

  function drawBalance(balance) {
    $(".balance").hidden = !balance;
    if (!balance) return;
    write($(".table-size"), balance.players);
    fill($(".balance table"), balance.rows, makeRate);
    write($(".games"), balance.games);
    write($(".balance .about"), balance.about);
  }

  function makeRate({ label, share, range, low, high }) {
    const [row, bar] = [element("tr", ""), element("td", "", "bar")];
    bar.style.setProperty("--low", low);
    bar.style.setProperty("--high", high);
    row.append(element("th", label), element("td", share, "share"), bar, element("td", range, "range"));
    return row;
  }

  function drawPot(pot) {
    $(".pot").hidden = !pot;
    if (!pot) return;
    $("progress").value = pot.filled;
    write($(".state"), pot.state);
    write($(".wallet"), pot.wallet);
    drawButtons($(".steps"), pot.buttons, ask);
    $(".pot form").hidden = !pot.has_room;
  }

  function makeMember({ name, note, buttons }) {
    const member = element("li", "");
    member.append(element("span", name, "name"), element("i", note));
    for (const button of buttons) {
      member.appendChild(makeButton(button, ask)).ariaLabel = `${button.label} ${name}`;
    }
    return member;
  }

  $(".naming").onsubmit = (event) => {
    event.preventDefault();
    ask({ do: "join" });
  };
  $(".pot form").onsubmit = async (event) => {
    event.preventDefault();
    const { refusal } = await ask({ do: "post", amount: typed("#amount") });
    if (!refusal) $("#amount").value = "";
  };

  // Streamlit may run this function again on the same elements.
  if (!root.stop) root.host.scrollIntoView(); // Or the page stays where the hall was scrolled to.
  root.stop?.();
  standAt({ lobby: invitation });
  const refuse = (text) => write($(".refusal"), text);
  const line = openLine(`/live/lobby/${invitation}`, { show, refuse, setTriggerValue });
  return (root.stop = line.close);
}
