// Colours between the library's text, the browser's inputs and channels from 0 to 1.

/** Red, green, blue and alpha of a colour that the library or a colour input wrote. */
export function channels(text) {
  const [r, g, b, a = 1] = text.includes(",")
    ? text.split(",").map(Number)
    : text.match(/[0-9a-f]{2}/gi).map((pair) => Number.parseInt(pair, 16) / 255);
  return [r, g, b, a];
}

export function hex(values) {
  const byte = (value) => Math.round(Math.min(Math.max(value, 0), 1) * 255);
  return `#${values.map((value) => byte(value).toString(16).padStart(2, "0")).join("")}`;
}
