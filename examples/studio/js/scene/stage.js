// The live picture: each frame goes from the world, through the library, to the canvas.

import { PV_FRAME_SMOOTH_WARP, PV_FRAME_VIGNETTE, PV_NO_GROUP } from "../generated/abi.js";
import { Camera } from "./camera.js";
import { Ground } from "./ground.js";
import { World } from "./world.js";

const PIXEL_ART_WIDTH = 320;
/** In view units. A narrower stage shows a miniature, or else its rims would look heavier than a game's. */
const NARROWEST_VIEW = 720;
/** Beyond this, a phone's extra pixels cost more than they show. */
const GREATEST_RATIO = 2;
/** A tab that comes back from the background does not leap ahead. */
const LONGEST_STEP_SECONDS = 0.25;

/** Sends "frame" after each animation frame. */
export class Stage extends EventTarget {
  world = new World();
  camera = new Camera();
  ground = new Ground();
  /** "auto", "display", "single" or "pixel-art". */
  resolution = "auto";
  smoothWarp = true;
  voidColor = [0, 0, 0];
  paused = false;
  /** What the library was last given, and how long it took over each of the latest frames. */
  frame = null;
  milliseconds = [];
  #renderer;
  #look;
  #time = 0;
  #stale = true;
  #drawnGround = null;

  constructor(canvas, renderer, look) {
    super();
    this.canvas = canvas;
    this.#renderer = renderer;
    this.#look = look;
    look.addEventListener("change", () => {
      this.#stale = true;
    });
    this.#measure();
    this.fit();
  }

  start() {
    let before = performance.now();
    const tick = (now) => {
      requestAnimationFrame(tick);
      this.#advance(Math.min(Math.max(now - before, 0) / 1000, LONGEST_STEP_SECONDS));
      before = now;
    };
    requestAnimationFrame(tick);
  }

  fit() {
    this.camera.fit([...this.world.circles, this.world.player]);
  }

  setPicture(picture) {
    this.#renderer.setPicture(picture);
    this.#stale = true;
  }

  #measure() {
    this.camera.width = Math.max(this.canvas.clientWidth, 1);
    this.camera.height = Math.max(this.canvas.clientHeight, 1);
  }

  #advance(seconds) {
    if (!this.paused) this.#time += seconds;
    this.world.advance(seconds);
    this.#measure();

    const { pixelsPerCss, ratio } = this.#density();
    const [width, height] = [this.camera.width, this.camera.height].map((css) => Math.ceil(css * pixelsPerCss));
    const frame = this.#describe(ratio, pixelsPerCss / ratio);
    const ground = this.ground.pixels(width, height, frame);
    // A paused scene that nobody touches costs nothing.
    if (this.#stale || ground !== this.#drawnGround || JSON.stringify(frame) !== JSON.stringify(this.frame)) {
      this.#draw(ground, frame);
    }
    this.dispatchEvent(new Event("frame"));
  }

  /** The canvas's pixels for each CSS pixel, and for each view unit. */
  #density() {
    const automatic = this.#look.puddle.values.pixelated === "1" ? "pixel-art" : "display";
    const sharp = Math.min(devicePixelRatio, GREATEST_RATIO);
    const coarse = 1 / Math.max(Math.round(this.camera.width / PIXEL_ART_WIDTH), 2);
    return {
      display: { pixelsPerCss: sharp, ratio: sharp * Math.min(this.camera.width / NARROWEST_VIEW, 1) },
      single: { pixelsPerCss: 1, ratio: 1 },
      "pixel-art": { pixelsPerCss: coarse, ratio: 1 },
    }[this.resolution === "auto" ? automatic : this.resolution];
  }

  #describe(ratio, viewUnitsPerCss) {
    const { world, camera, smoothWarp } = this;
    const groups = world.groups;
    const active = groups.findIndex((group) => group.includes(world.entered));
    return {
      flags: PV_FRAME_VIGNETTE | (smoothWarp ? PV_FRAME_SMOOTH_WARP : 0),
      groups: groups.map((group) => ({
        members: group.map(({ x, y, shown, seed }) => ({ x, y, radius: shown, color_seed: seed })),
        inside: Math.max(...group.map((circle) => circle.inside)),
      })),
      // In the smooth warp, each group's `inside` says the same, and can be tweened.
      active_group_id: smoothWarp || active < 0 ? PV_NO_GROUP : active,
      warp_t: world.warp,
      time: this.#time,
      camera_x: camera.x,
      camera_y: camera.y,
      zoom: camera.zoom * viewUnitsPerCss,
      y_scale: camera.yScale,
      pixel_ratio: ratio,
      void_color: this.voidColor,
    };
  }

  #draw(ground, frame) {
    if (this.#stale) {
      this.#renderer.prepare();
      this.milliseconds = [];
    }
    const { image, milliseconds } = this.#renderer.draw(ground, frame);
    const { canvas } = this;
    if (canvas.width !== image.width || canvas.height !== image.height) {
      Object.assign(canvas, { width: image.width, height: image.height });
      canvas.classList.toggle("coarse", image.width < canvas.clientWidth);
      this.milliseconds = [];
    }
    canvas.getContext("2d").putImageData(image, 0, 0);
    this.milliseconds = [...this.milliseconds.slice(-30), milliseconds];
    this.frame = frame;
    this.#drawnGround = ground;
    this.#stale = false;
  }
}
