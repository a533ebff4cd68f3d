// The circles and the player as elements over the canvas, so that a pointer can grab them and a keyboard reach them.

import { clone, setAttributes } from "../dom.js";

/** How wide a band along a rim resizes and does not move, in CSS pixels. A small circle keeps most of its inside. */
const GRIP = 22;

export class Handles {
  #stage;
  #layer;
  #elements = new Map();
  #selected = null;

  constructor(overlay, stage) {
    this.#stage = stage;
    this.#layer = overlay.querySelector("#circles");
    this.player = overlay.querySelector("#player");
    stage.addEventListener("frame", () => this.#update());
    overlay.addEventListener("focusin", ({ target }) => {
      this.#selected = this.circleOf(target) ?? null;
    });
  }

  /** The circle that had the focus last. It stays selected while the buttons and the panel are used. */
  get selected() {
    return this.#stage.world.circles.includes(this.#selected) ? this.#selected : null;
  }

  deselect() {
    this.#selected = null;
  }

  circleOf(element) {
    return [...this.#elements].find(([, handle]) => handle.contains(element))?.[0];
  }

  focus(circle) {
    this.#update();
    this.#elements.get(circle).focus({ preventScroll: true });
  }

  #update() {
    const { world, camera } = this.#stage;
    const place = (element, point) => {
      const { x, y } = camera.toStage(point);
      setAttributes(element, { transform: `translate(${x} ${y})` });
    };
    for (const [circle, handle] of this.#elements) {
      if (!world.circles.includes(circle)) {
        handle.remove();
        this.#elements.delete(circle);
      }
    }
    for (const circle of world.circles) {
      if (!this.#elements.has(circle)) {
        this.#elements.set(circle, this.#layer.appendChild(clone("circle-handle").firstElementChild));
      }
      const handle = this.#elements.get(circle);
      const rx = circle.radius * camera.zoom;
      place(handle, circle);
      setAttributes(handle, { "aria-label": `Puddle ${circle.seed}, radius ${Math.round(circle.radius)}` });
      handle.classList.toggle("selected", circle === this.#selected);
      for (const ellipse of handle.querySelectorAll("ellipse")) setAttributes(ellipse, { rx, ry: rx * camera.yScale });
      setAttributes(handle.querySelector("ellipse.grip"), { "stroke-width": Math.min(GRIP, rx / 2) });
      setAttributes(handle.querySelector(".knob"), { cx: rx });
    }
    place(this.player, world.player);
  }
}
