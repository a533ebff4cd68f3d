// What the tests and benchmarks ask of a browser, on top of effects.js.
"use strict";

function stage(scene) {
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = scene.size;
  const ctx = canvas.getContext("2d", { willReadFrequently: true });
  ctx.fillStyle = rgba([53, 80, 63]);
  ctx.fillRect(0, 0, ...scene.size);
  return ctx;
}

// As much of style text as the scenes use: numbers, and colours as decimals.
function parseStyle(text) {
  const color = ([r, g, b, a = 1]) => [255 * r, 255 * g, 255 * b, a];
  const parse = (value) => (value.includes(",") ? color(value.split(",").map(Number)) : Number(value));
  return { ...CLASSIC, ...Object.fromEntries([...new URLSearchParams(text)].map(([key, value]) => [key, parse(value)])) };
}

function draw(ctx, scene) {
  renderWarpPuddles(ctx, scene, scene.styles.map(parseStyle));
  drawVignette(ctx, scene.vignette);
}

// A PNG file, in base64.
function picture(scene) {
  const ctx = stage(scene);
  draw(ctx, scene);
  return ctx.canvas.toDataURL().split(",")[1];
}

// The median of five frames.
function milliseconds(scene) {
  const ctx = stage(scene);
  const times = Array.from({ length: 5 }, (_, frame) => {
    const start = performance.now();
    draw(ctx, { ...scene, time: scene.time + frame / 60 });
    ctx.getImageData(0, 0, 1, 1); // makes the deferred drawing happen
    return performance.now() - start;
  });
  return times.sort((a, b) => a - b)[2];
}
