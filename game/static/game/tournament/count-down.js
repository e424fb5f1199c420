/** `<count-down data-seconds>` counts from when it was given them, whatever the device's clock says. */

class CountDown extends HTMLElement {
  static observedAttributes = ["data-seconds"];
  #endsAt = 0;
  #timer = 0;

  attributeChangedCallback() {
    // Unlike `performance.now`, this goes on while a phone sleeps.
    this.#endsAt = Date.now() + 1000 * Number(this.dataset.seconds);
    queueMicrotask(() => this.#show()); // A page that refreshes it goes on to empty it.
  }

  connectedCallback() {
    this.#timer = setInterval(() => this.#show(), 500);
    this.#show();
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }

  #show() {
    const left = Math.max(0, Math.ceil((this.#endsAt - Date.now()) / 1000));
    const [hours, minutes] = [Math.floor(left / 3600), Math.floor(left / 60) % 60];
    const [first, ...rest] = hours ? [hours, minutes, left % 60] : [minutes, left % 60];
    const time = [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
    this.textContent =
      (!left && this.dataset.then) || (this.dataset.says ?? "").replace("{time}", time);
  }
}

customElements.define("count-down", CountDown);
