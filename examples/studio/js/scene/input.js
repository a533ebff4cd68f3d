// Mouse, touch and keyboard on the stage, and its buttons.

import { byId } from "../dom.js";
import { Handles } from "./handles.js";
import { distance } from "./world.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const GROWTH = { "+": 1.1, "=": 1.1, "-": 1 / 1.1 };
/** In CSS pixels. */
const KEY_STEP = 16;
const NEW_RADIUS = 56;

export function connectInput(stage) {
  const overlay = byId("overlay");
  const handles = new Handles(overlay, stage);
  connectPointers(overlay, stage, handles);
  connectKeys(overlay, stage, handles);
  connectButtons(stage, handles);
}

function addCircle({ world, camera }, handles, at) {
  handles.focus(world.add(camera.toWorld(at), NEW_RADIUS / camera.zoom));
}

function connectPointers(overlay, stage, handles) {
  const { world, camera } = stage;
  const pointers = new Map();
  let follow = null;

  const position = ({ clientX, clientY }) => {
    const { left, top } = overlay.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };

  // Each gesture is a function that follows the pointers' positions.
  const drag = (element, start) => {
    const grabbed = camera.toWorld(start);
    const circle = handles.circleOf(element);
    if (circle && element.matches(".grip")) {
      const slack = circle.radius - distance(circle, grabbed);
      return (at) => world.resize(circle, distance(circle, camera.toWorld(at)) + slack);
    }
    const thing = handles.player.contains(element) ? world.player : circle;
    if (!thing) return (at) => camera.pin(grabbed, at);
    const [dx, dy] = [thing.x - grabbed.x, thing.y - grabbed.y];
    return (at) => {
      const { x, y } = camera.toWorld(at);
      Object.assign(thing, { x: x + dx, y: y + dy });
      if (thing === world.player) world.goal = { x: thing.x, y: thing.y };
    };
  };
  const pinch = (first, second) => {
    const middle = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
    const anchor = camera.toWorld(middle(first, second));
    const zoomPerPixel = camera.zoom / Math.max(distance(first, second), 1);
    return (a, b) => {
      camera.zoomBy((zoomPerPixel * distance(a, b)) / camera.zoom);
      camera.pin(anchor, middle(a, b));
    };
  };

  overlay.addEventListener("pointerdown", (event) => {
    if (event.button === 2) return;
    pointers.set(event.pointerId, position(event));
    event.target.setPointerCapture(event.pointerId);
    // The middle button pans, whatever is under it.
    const element = event.button === 1 ? overlay : event.target;
    follow = pointers.size === 1 ? drag(element, position(event)) : pinch(...pointers.values());
    if (element === overlay) handles.deselect();
    element.closest("[tabindex]").focus({ preventScroll: true, focusVisible: false });
  });
  overlay.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    pointers.set(event.pointerId, position(event));
    follow(...pointers.values());
  });
  const release = (event) => {
    pointers.delete(event.pointerId);
    const rest = [...pointers.values()];
    if (rest.length) follow = rest.length === 1 ? drag(overlay, rest[0]) : pinch(...rest);
  };
  overlay.addEventListener("pointerup", release);
  overlay.addEventListener("pointercancel", release);
  overlay.addEventListener("dblclick", (event) => addCircle(stage, handles, position(event)));
  overlay.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A trackpad's pinch arrives as a wheel with Control held, in much smaller steps.
      camera.zoomBy(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 600)), position(event));
    },
    { passive: false },
  );
}

function connectKeys(overlay, { world, camera }, handles) {
  const thingOf = (element) => handles.circleOf(element) ?? (element === handles.player ? world.goal : camera);
  overlay.addEventListener("keyup", ({ key, target }) => key === "Tab" && camera.reveal(thingOf(target)));
  overlay.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const circle = handles.circleOf(target);
    if (key in ARROWS) {
      const thing = thingOf(target);
      const step = (KEY_STEP * (event.shiftKey ? 4 : 1)) / camera.zoom;
      thing.x += ARROWS[key][0] * step;
      thing.y += (ARROWS[key][1] * step) / camera.yScale;
      camera.reveal(thing);
    } else if (key in GROWTH) {
      if (circle) world.resize(circle, circle.radius * GROWTH[key]);
      else camera.zoomBy(GROWTH[key]);
    } else if (circle && (key === "Delete" || key === "Backspace")) {
      world.remove(circle);
      overlay.focus();
    } else if (target !== overlay && (key === "Enter" || key === " ")) {
      world.walk(circle);
    } else {
      return;
    }
    event.preventDefault();
  });
}

function connectButtons(stage, handles) {
  const { world, camera } = stage;
  // New puddles go to the emptiest of a few places in view, where they can be seen.
  const emptiestPlace = () => {
    const shares = [0.5, 0.33, 0.67, 0.15, 0.85];
    const places = shares.flatMap((x) => [0.5, 0.25, 0.7].map((y) => ({ x: x * camera.width, y: y * camera.height })));
    const room = (place) =>
      Math.min(...[world.player, ...world.circles].map((c) => distance(c, camera.toWorld(place)) - c.radius));
    return places.sort((a, b) => room(b) - room(a))[0];
  };
  const actions = {
    add: () => addCircle(stage, handles, emptiestPlace()),
    remove: () => {
      world.remove(handles.selected);
      byId("overlay").focus();
    },
    walk: () => world.walk(handles.selected),
    "zoom-out": () => camera.zoomBy(1 / 1.25),
    "zoom-in": () => camera.zoomBy(1.25),
    fit: () => stage.fit(),
    pause: () => {
      stage.paused = !stage.paused;
      byId("pause").ariaPressed = stage.paused;
    },
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  stage.addEventListener("frame", () => {
    byId("remove").disabled = !handles.selected;
    const label = world.circleAt(world.goal) ? "Walk out" : "Walk in";
    if (byId("walk").textContent !== label) byId("walk").textContent = label;
  });
}
