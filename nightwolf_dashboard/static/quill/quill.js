// The form of althing/boards/quill.py. What is typed stays in this tab until it has been taken.

function randomHex() {
  return Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function keepDraft(key, draft) {
  try {
    sessionStorage.setItem(key, JSON.stringify(draft));
  } catch {
    // It is larger than the browser will keep, and is still in its field.
  }
}

function makeField(field, draft, keep) {
  const input = element(field.lines > 1 ? "textarea" : "input", "");
  const [label, count] = [element("label", field.label), element("span", "", "count")];
  // With dir="auto", Chromium would take many times as long over a huge paste.
  Object.assign(input, { id: field.name, rows: field.lines, autocomplete: "off" });
  input.value = draft.typed[field.name] ?? field.value;
  input.setAttribute("aria-describedby", (count.id = `${field.name}-count`));
  label.htmlFor = input.id;
  const measure = () => {
    const typed = input.value.length > 3 * field.longest ? input.value : input.value.normalize();
    input.text = (field.lines > 1 ? typed : typed.replace(/\s+/g, " ")).trim();
    input.ariaInvalid = input.text.length > field.longest;
    write(count, `${input.text.length.toLocaleString("en")} of ${field.longest.toLocaleString("en")}`);
  };
  input.oninput = () => {
    measure();
    draft.typed[field.name] = input.value;
    keep();
  };
  measure();
  const row = element("div", "", "field");
  row.append(label, count, input);
  return row;
}

export default function ({ parentElement: root, data: [{ key, heading, fields, note, buttons, answer }], setTriggerValue }) {
  const form = root.querySelector("form");
  const part = (name) => form.querySelector(name);
  const tell = ({ refusal = "", done = "" }) => {
    write(part(".refusal"), refusal);
    write(part(".done"), done);
  };
  const keep = () => keepDraft(key, form.draft);

  const startAfresh = () => {
    sessionStorage.removeItem(key);
    form.draft = { salt: randomHex(), typed: {} };
    part(".fields").drawn = null;
    part(".resumed").hidden = true;
  };
  const drawFields = () => fill(part(".fields"), fields, (field) => makeField(field, form.draft, keep));

  if (!form.draft) {
    form.draft = JSON.parse(sessionStorage.getItem(key)) ?? { salt: randomHex(), typed: {} };
    part(".resumed").hidden = !Object.values(form.draft.typed).some(Boolean);
  }
  part(".resumed button").onclick = () => {
    startAfresh();
    drawFields();
  };
  // Any other answer than the last ends the wait: after a restart, ours will never come.
  if (answer.id !== form.answered) form.ariaBusy = false;
  if (answer.id !== form.answered && answer.id === form.asked) {
    tell(answer);
    if (answer.done || answer.go) startAfresh();
    if (answer.go) setTriggerValue("go", answer.go);
  }
  form.answered = answer.id;

  write(part("h3"), heading);
  write(part(".note"), note);
  drawFields();
  fill(part(".buttons"), buttons, (label, place) => element("button", label, place ? "" : "primary"));

  form.onsubmit = (submit) => {
    submit.preventDefault();
    if (form.ariaBusy === "true") return;
    // Too large a frame would end the connection, so Python's refusal is given from here.
    const over = fields.find(({ name }) => part(`#${name}`).ariaInvalid === "true");
    tell({ refusal: over?.too_long });
    if (over) return part(`#${over.name}`).focus();
    const typed = Object.fromEntries(fields.map(({ name }) => [name, part(`#${name}`).text]));
    form.ariaBusy = true;
    form.asked = randomHex();
    setTriggerValue("press", { id: form.asked, salt: form.draft.salt, button: submit.submitter.textContent, typed });
  };
  // The answer may be quicker than the second half of a double click.
  part(".buttons").onclick = (click) => {
    if (click.detail > 1) click.preventDefault();
  };
}
