// The line that a player types in. Gives the function that draws it for a scene's audiences.

function openComposer(page, onSend) {
  const { ask } = page;
  const form = page.$(".composer");
  const [label, select, input, button] = ["label", "select", "input", "button"].map((tag) => form.querySelector(tag));
  const drafts = {}; // One for each audience, so that words meant for a few never reach the hall.
  const stopCalling = openCalling(page, input);
  let audiences, current;

  function choose(id) {
    const next = audiences.find((each) => each.id === id) ?? audiences[0];
    if (next.id !== current?.id) {
      if (current) drafts[current.id] = input.value;
      input.value = drafts[next.id] ?? "";
      stopCalling();
    }
    if (next.id !== id && current?.channel === "whisper") input.blur(); // Its listener has fallen.
    current = next;
    select.value = next.id;
    form.dataset.channel = next.channel ?? "";
    write(label, next.label);
    input.placeholder = next.hint;
    input.disabled = button.disabled = !next.channel;
  }

  select.onchange = () => {
    choose(select.value);
    input.focus();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const { id, channel, to } = current;
    const text = input.value.toWellFormed();
    if (!text.trim()) return;
    input.value = "";
    stopCalling();
    onSend();
    if (!(await ask({ do: "say", channel, to, text })).refusal) return;
    if (id === current.id) input.value = text + input.value;
    else drafts[id] = text + (drafts[id] ?? "");
  };

  return (offered) => {
    form.hidden = !offered;
    if (!offered) return;
    audiences = offered;
    fill(select, audiences, ({ id, label }) => new Option(label, id));
    select.hidden = audiences.length === 1;
    choose(current?.id);
  };
}
