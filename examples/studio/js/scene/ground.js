// What the puddles lie on. The browser paints it, as a game would, and the library draws over its pixels.

const TILE = 64;
const TILES_A_SIDE = 8;
const PATTERN = TILE * TILES_A_SIDE;

/** Each is a tile's colour, the colour of its neighbours, and that of the specks on both. */
const TERRAINS = {
  meadow: ["#35503f", "#39563f", "#5f875c"],
  snow: ["#e2e7f0", "#ebeff6", "#bcc8dc"],
  sand: ["#c7a672", "#cdad7b", "#a5824f"],
  stone: ["#2b2c33", "#31323a", "#4a4c58"],
};

function paintTiles([even, odd, specks]) {
  const context = new OffscreenCanvas(PATTERN, PATTERN).getContext("2d", { willReadFrequently: true });
  for (let row = 0; row < TILES_A_SIDE; row++) {
    for (let column = 0; column < TILES_A_SIDE; column++) {
      context.fillStyle = (row + column) % 2 ? odd : even;
      context.fillRect(column * TILE, row * TILE, TILE, TILE);
    }
  }
  context.fillStyle = specks;
  for (let speck = 1; speck <= 70; speck++) {
    // Squares of an irrational number scatter the specks the same way on every visit.
    const [x, y] = [Math.SQRT2, Math.LN10].map((step) => Math.floor(((speck * speck * step) % 1) * (PATTERN - 8)));
    context.fillRect(x, y, 2, 5);
    if (speck % 3) context.fillRect(x + 4, y + 2, 2, 3);
  }
  return context.canvas;
}

export class Ground {
  /** One of the terrains, "thaw" for meadow beside snow, "plain" or "screenshot". */
  kind = "meadow";
  color = "#404858";
  #screenshot = null;
  #context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  #patterns = new Map();
  #painted = { key: "", pixels: null };

  /** Lays an ImageBitmap in the world, where it fills the camera's view. */
  setScreenshot(bitmap, camera) {
    const scale = Math.max(camera.width / bitmap.width, camera.height / bitmap.height) / camera.zoom;
    const [width, height] = [bitmap.width * scale, (bitmap.height * scale) / camera.yScale];
    this.#screenshot = { bitmap, box: [camera.x - width / 2, camera.y - height / 2, width, height] };
    this.kind = "screenshot";
    this.#painted.key = "";
  }

  /** Opaque ImageData of the view that a frame for the library describes. It is painted again only after a change. */
  pixels(width, height, { camera_x: x, camera_y: y, zoom, pixel_ratio: ratio, y_scale: squash }) {
    const key = [this.kind, this.color, width, height, x, y, zoom, ratio, squash].join();
    if (key !== this.#painted.key) {
      const context = this.#context;
      const [across, down] = [zoom * ratio, zoom * ratio * squash];
      Object.assign(context.canvas, { width, height });
      context.fillStyle = this.kind === "plain" ? this.color : "#15131c";
      context.fillRect(0, 0, width, height);
      context.setTransform(across, 0, 0, down, width / 2 - x * across, height / 2 - y * down);
      this.#paint(x - width / across / 2, y - height / down / 2, width / across, height / down);
      this.#painted = { key, pixels: context.getImageData(0, 0, width, height) };
    }
    return this.#painted.pixels;
  }

  /** The arguments are the part of the world that is in view. */
  #paint(left, top, width, height) {
    const context = this.#context;
    const fill = (terrain, from) => {
      if (!this.#patterns.has(terrain)) {
        this.#patterns.set(terrain, context.createPattern(paintTiles(TERRAINS[terrain]), "repeat"));
      }
      context.imageSmoothingEnabled = false;
      context.fillStyle = this.#patterns.get(terrain);
      context.fillRect(from, top, width, height);
    };
    if (this.kind === "screenshot") {
      context.drawImage(this.#screenshot.bitmap, ...this.#screenshot.box);
    } else if (this.kind === "thaw") {
      fill("meadow", left);
      fill("snow", Math.max(left, TILE));
    } else if (this.kind !== "plain") {
      fill(this.kind, left);
    }
  }
}
