const ZOOMS = [0.1, 16];

/** Maps the world to the stage's CSS pixels, as the library maps it to view units. */
export class Camera {
  x = 0;
  y = 0;
  zoom = 1;
  yScale = 1;
  width = 1;
  height = 1;

  toStage({ x, y }) {
    return {
      x: this.width / 2 + (x - this.x) * this.zoom,
      y: this.height / 2 + (y - this.y) * this.zoom * this.yScale,
    };
  }

  toWorld({ x, y }) {
    return {
      x: this.x + (x - this.width / 2) / this.zoom,
      y: this.y + (y - this.height / 2) / (this.zoom * this.yScale),
    };
  }

  /** Moves the camera so that the world's point `anchor` lies at the stage's point `at`. */
  pin(anchor, at) {
    const there = this.toWorld(at);
    this.x += anchor.x - there.x;
    this.y += anchor.y - there.y;
  }

  /** Pans just far enough to have a point of the world in view. */
  reveal(point) {
    const { x, y } = this.toStage(point);
    const within = (value, size) => Math.min(Math.max(value, 0.05 * size), 0.95 * size);
    const at = { x: within(x, this.width), y: within(y, this.height) };
    if (at.x !== x || at.y !== y) this.pin(point, at);
  }

  zoomBy(factor, about = { x: this.width / 2, y: this.height / 2 }) {
    const anchor = this.toWorld(about);
    this.zoom = Math.min(Math.max(this.zoom * factor, ZOOMS[0]), ZOOMS[1]);
    this.pin(anchor, about);
  }

  /** Shows all of these circles, with a margin for their halos and the stage's buttons. */
  fit(circles) {
    const extent = (axis) => {
      const low = Math.min(...circles.map((circle) => circle[axis] - circle.radius));
      const high = Math.max(...circles.map((circle) => circle[axis] + circle.radius));
      return [(low + high) / 2, high - low];
    };
    const [[x, width], [y, height]] = [extent("x"), extent("y")];
    Object.assign(this, { x, y, zoom: 1 });
    this.zoomBy(Math.min((0.86 * this.width) / width, (0.7 * this.height) / (height * this.yScale), 1.5));
  }
}
