/**
 * `<push-offer reason="table">` offers notifications where their use is plain. It stays empty for
 * one who has them, cannot have them, or has lately said no. Its inside is a shadow tree, so a page
 * that patches itself leaves it alone.
 */

import { recall, remember } from "../table/storage.js";
import { Refusal, isLoggedIn, standing, turnOff, turnOn } from "./device.js";

const DECLINED_KEY = "batak.push.declined";
const ASKED_AGAIN_AFTER = 7 * 24 * 60 * 60 * 1000;

/** @type {Map<string, Promise<string>>} By reason, since a page may draw an offer many times. */
const insides = new Map();

export class PushOffer extends HTMLElement {
  async connectedCallback() {
    const reason = this.getAttribute("reason") ?? "";
    if (this.shadowRoot || !(reason === "settings" || isWorthAsking(reason))) return;
    const root = this.attachShadow({ mode: "open" });
    if (!insides.has(reason)) insides.set(reason, fetchInside(reason));
    root.innerHTML = (await insides.get(reason)) ?? "";
    root.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLElement) this.#press(target.dataset.push, reason);
    });
    const styles = [...root.querySelectorAll("link")];
    await Promise.all(styles.map((link) => new Promise((loaded) => (link.onload = loaded))));
    this.#show(standing());
  }

  /**
   * @param {string | undefined} button
   * @param {string} reason
   */
  async #press(button, reason) {
    if (button === "decline") {
      remember(`${DECLINED_KEY}.${reason}`, Date.now());
      for (const offer of allOffers()) offer.shadowRoot?.replaceChildren();
    } else if (button) {
      try {
        await (button === "turn-on" ? turnOn() : turnOff());
        for (const offer of allOffers()) offer.#show(standing());
      } catch (error) {
        const failure = this.shadowRoot?.getElementById("failure");
        if (failure && error instanceof Refusal) failure.textContent = error.message;
        this.#show("failed");
      }
    }
  }

  /** @param {string} state */
  #show(state) {
    for (const part of this.shadowRoot?.querySelectorAll(".offer, [data-in]") ?? []) {
      const states = part.getAttribute("data-in")?.split(" ");
      part.toggleAttribute("hidden", states?.includes(state) === false);
    }
  }
}

function allOffers() {
  return [...document.querySelectorAll("push-offer")].filter((each) => each instanceof PushOffer);
}

/** @param {string} reason */
function isWorthAsking(reason) {
  const hasDeclined = Date.now() - recall(`${DECLINED_KEY}.${reason}`, 0) < ASKED_AGAIN_AFTER;
  return isLoggedIn && !hasDeclined && ["off", "install"].includes(standing());
}

/** @param {string} reason */
async function fetchInside(reason) {
  const response = await fetch(`/push/offer/?reason=${reason}`).catch(() => null);
  return response?.ok ? response.text() : "";
}
