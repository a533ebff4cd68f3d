// A look as a URL's query: the puddle style's text as it stands, `vignette` for the opacity, and the vignette style's
// keys after "vignette.". For example ?preset=ember&halo=ff8000cc&vignette=40&vignette.smoothness=1

const OPACITY = /^vignette=/;
const VIGNETTE_KEY = /^vignette\./i;
/** What other sites add to a link that is shared through them. */
const TRACKING = /^(utm_\w+|fbclid|gclid)=/;

export function toQuery({ puddle, vignette, percent }) {
  const shade = vignette.edited.length ? vignette.text.split("&").map((pair) => `vignette.${pair}`) : [];
  return `?${[puddle.text, `vignette=${percent}`, ...shade].join("&")}`;
}

/** The URL that pasted text stands for, or null if it is a style's text. A link may have lost all before its query. */
export function asLink(text) {
  const query = text.trim().replace(/^[^=&?]*\?/, "");
  const isLink = /^\s*https?:\S*\?\S/i.test(text) || /(^|&)vignette[=.]/i.test(query);
  return isLink ? new URL(`?${query}`, location) : null;
}

/** The texts in a URL, for the library to decode and check. */
export function fromUrl({ search, hash }) {
  // Style text that is typed after the "?" is cut in two at its first colour. Any other fragment is not the style's.
  const pairs = (/=(%20)*$/.test(search) ? search + hash : search).slice(1).split("&");
  const isPuddles = (pair) => pair && ![OPACITY, VIGNETTE_KEY, TRACKING].some((pattern) => pattern.test(pair));
  const shade = pairs.filter((pair) => VIGNETTE_KEY.test(pair)).map((pair) => pair.replace(VIGNETTE_KEY, ""));
  return {
    puddle: pairs.filter(isPuddles).join("&"),
    vignette: shade.join("&"),
    opacity: pairs.filter((pair) => OPACITY.test(pair)).join("&"),
  };
}
