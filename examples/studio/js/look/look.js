import { Style } from "./style.js";

/** All that a game takes away: both styles and the vignette's opacity. Sends "change" whenever any of them does. */
export class Look extends EventTarget {
  #renderer;

  constructor(renderer) {
    super();
    this.#renderer = renderer;
    this.puddle = new Style(renderer, "puddle");
    this.vignette = new Style(renderer, "vignette");
    for (const style of [this.puddle, this.vignette]) style.addEventListener("change", () => this.#changed());
  }

  /** The opacity from 0 to 100, as a URL has it. */
  get percent() {
    return Number((this.#renderer.opacity * 100).toPrecision(12));
  }

  set percent(value) {
    this.#renderer.opacity = value / 100;
    this.#changed();
  }

  loadOpacity(query) {
    this.#renderer.setOpacityFromUrl(query);
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
