// <court-clock seconds="90"> counts down from when it is drawn.

class CourtClock extends HTMLElement {
  connectedCallback() {
    const end = performance.now() + 1000 * this.getAttribute("seconds");
    const tick = () => {
      const left = Math.max(0, Math.round((end - performance.now()) / 1000));
      const [hours, minutes] = [Math.floor(left / 3600), Math.floor(left / 60) % 60];
      write(this, hours ? `${hours} h ${minutes} min` : `${minutes}:${String(left % 60).padStart(2, "0")}`);
    };
    tick();
    this.ticking = setInterval(tick, 250);
  }

  disconnectedCallback() {
    clearInterval(this.ticking);
  }
}

if (!customElements.get("court-clock")) customElements.define("court-clock", CourtClock);

// <court-draft name="..."> keeps the page's one statement in this tab, through a reload or a visit elsewhere.

class CourtDraft extends HTMLElement {
  connectedCallback() {
    const name = this.getAttribute("name");
    // Streamlit draws its field in its own time, and hears only of what is typed.
    this.seeking = setInterval(() => {
      const field = document.querySelector('[data-testid="stTextArea"] textarea');
      if (!field) return;
      clearInterval(this.seeking);
      if (!field.value && sessionStorage.getItem(name)) {
        Object.getOwnPropertyDescriptor(HTMLTextAreaElement.prototype, "value").set.call(field, sessionStorage.getItem(name));
        field.dispatchEvent(new Event("input", { bubbles: true }));
      }
      field.oninput = () => sessionStorage.setItem(name, field.value.slice(0, LONGEST_DRAFT));
      field.oninput();
    }, 50);
  }

  disconnectedCallback() {
    clearInterval(this.seeking);
  }
}

const LONGEST_DRAFT = 100_000;
if (!customElements.get("court-draft")) customElements.define("court-draft", CourtDraft);
