// What a game would keep: circles, a player, and how far the player has warped. Lengths are in world units.

const WARP_SECONDS = 0.5;
const GROWTH_A_SECOND = 300;
const STEPS_A_SECOND = 700;
const SMALLEST_RADIUS = 4;

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const approach = (value, goal, step) => value + Math.min(Math.max(goal - value, -step), step);

export class World {
  /** Each has x, y, radius and seed; `shown`, the radius that it has grown to; and `inside`, its group's state. */
  circles = [];
  player = { x: -330, y: 190, radius: 12 };
  /** Where the player is walking to. */
  goal = { x: -330, y: 190 };
  warp = 0;
  /** The circle that the player was last in. */
  entered = null;
  #seeds = 0;

  constructor() {
    for (const [x, y, radius] of [
      [-190, -50, 165],
      [20, -100, 125],
      [-50, 90, 100],
      [300, -120, 66],
      [285, 130, 104],
    ]) {
      this.add({ x, y }, radius).shown = radius;
    }
  }

  add({ x, y }, radius) {
    const circle = { x, y, radius, shown: 0, seed: ++this.#seeds, inside: 0 };
    this.circles.push(circle);
    return circle;
  }

  remove(circle) {
    this.circles = this.circles.filter((other) => other !== circle);
  }

  resize(circle, radius) {
    circle.radius = circle.shown = Math.max(radius, SMALLEST_RADIUS);
  }

  /** Circles that overlap make one group. The library leaves that choice to the game. */
  get groups() {
    let groups = [];
    for (const circle of this.circles) {
      const touches = (group) => group.some((other) => distance(circle, other) < circle.shown + other.shown);
      groups = [...groups.filter((group) => !touches(group)), [...groups.filter(touches).flat(), circle]];
    }
    return groups;
  }

  /** The circle that holds a point. The library's silhouette is exactly these circles. */
  circleAt(point) {
    return this.circles.find((circle) => distance(circle, point) < circle.shown);
  }

  /** Sends the player into `circle`, or the nearest; or out again, by the shortest way. */
  walk(circle) {
    const { player } = this;
    if (!this.circleAt(this.goal)) {
      const gap = (other) => distance(other, player) - other.radius;
      const { x, y } = circle ?? [...this.circles].sort((a, b) => gap(a) - gap(b))[0] ?? player;
      this.goal = { x, y };
      return;
    }
    const isClear = (point) => this.circles.every((other) => distance(other, point) > other.radius + 5 * player.radius);
    for (let reach = 16; this.circleAt(this.goal); reach *= 1.1) {
      const ring = Array.from({ length: 16 }, (_, step) => ({
        x: player.x + reach * Math.cos((step * Math.PI) / 8),
        y: player.y + reach * Math.sin((step * Math.PI) / 8),
      }));
      this.goal = ring.find(isClear) ?? this.goal;
    }
  }

  advance(seconds) {
    const { player, goal } = this;
    const share = (STEPS_A_SECOND * seconds) / distance(player, goal);
    player.x = share < 1 ? player.x + (goal.x - player.x) * share : goal.x;
    player.y = share < 1 ? player.y + (goal.y - player.y) * share : goal.y;

    const here = this.circleAt(player);
    this.entered = here ?? this.entered;
    this.warp = approach(this.warp, here ? 1 : 0, seconds / WARP_SECONDS);
    for (const group of this.groups) {
      const stays = group.includes(this.entered) && this.warp > 0 ? 1 : 0;
      // While the world is still there, the state may jump unseen. From one group straight to another it must tween.
      const step = this.warp <= seconds / WARP_SECONDS ? 1 : seconds / WARP_SECONDS;
      for (const circle of group) {
        circle.inside = approach(circle.inside, stays, step);
        circle.shown = approach(circle.shown, circle.radius, GROWTH_A_SECOND * seconds);
      }
    }
  }
}
