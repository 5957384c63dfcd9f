// Shows what althing/sheet.py has drawn and escaped, and follows its links without a reload.

const MOMENT = new Intl.DateTimeFormat("en-GB", {
  day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit", timeZoneName: "short",
});

function scroller() {
  return document.querySelector('[data-testid="stMain"]');
}

function draw(sheet, drawn) {
  sheet.innerHTML = sheet.drawn = drawn;
  for (const time of sheet.querySelectorAll("time[datetime]")) write(time, MOMENT.format(new Date(time.dateTime)));
  const [main, sought] = [scroller(), sheet.querySelector(".sought")];
  if (sought) {
    main.soughtAt = location.search; // Sheets come in any order, and the top must not win over this.
    sought.scrollIntoView({ block: "center" });
  } else if (sheet.querySelector("[data-place]") && main.soughtAt !== location.search) {
    main.soughtAt = null;
    main.scrollTo(0, 0); // Only the navigation names the place, so it is redrawn just for a new page.
  }
}

export default function ({ parentElement: root, data: [drawn], setTriggerValue }) {
  const sheet = root.querySelector(".sheet");
  if (sheet.drawn !== drawn) draw(sheet, drawn);
  const go = (query) => {
    const place = Object.fromEntries(new URLSearchParams(query));
    if (!("althing" in place)) scroller().scrollTo(0, 0);
    setTriggerValue("go", place);
  };
  sheet.onclick = (click) => {
    const link = click.target.closest('a[href^="?"]');
    if (!link || click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    if (click.detail < 2) go(link.search);
  };
  sheet.onsubmit = (submit) => {
    submit.preventDefault();
    go(new FormData(submit.target));
  };
}
