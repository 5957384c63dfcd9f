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
