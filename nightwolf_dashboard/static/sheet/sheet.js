// Shows what althing/sheet.py has drawn and escaped, and follows its links without a reload.

export default function ({ parentElement: root, data: [drawn], setTriggerValue }) {
  const sheet = root.querySelector(".sheet");
  if (sheet.drawn !== drawn) sheet.innerHTML = sheet.drawn = drawn;
  sheet.onclick = (click) => {
    const link = click.target.closest('a[href^="?"]');
    if (!link || click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    setTriggerValue("go", Object.fromEntries(new URLSearchParams(link.search)));
  };
}
