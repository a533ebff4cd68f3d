// A control for each field of a style, made from the library's description of it.

import { clone, setAttributes, title } from "../dom.js";
import { channels, hex } from "../look/color.js";
import { attempt, showProblem } from "./problems.js";

/** Maps a slider's position, from 0 to 1, to a value and back. Wide ranges give most of the track to usual values. */
function scaleOf({ min, max, default: usual }) {
  if (min < 0) {
    const middle = Number(usual);
    const reach = Math.max(max - middle, middle - min);
    return {
      value: (at) => middle + reach * (2 * at - 1) ** 3,
      at: (value) => (Math.cbrt((value - middle) / reach) + 1) / 2,
    };
  }
  if (min > 0 && max / min >= 16) {
    return { value: (at) => min * (max / min) ** at, at: (value) => Math.log(value / min) / Math.log(max / min) };
  }
  const power = max - min >= 16 ? 3 : 1;
  return {
    value: (at) => min + (max - min) * at ** power,
    at: (value) => ((value - min) / (max - min)) ** (1 / power),
  };
}

/** Many keyboards type a decimal comma, which style text refuses. "1,000" may be a thousand, so it stays refused. */
const withDecimalPoint = (text) => (/^\s*-?(0?,\d+|\d+,\d\d?)[\s%]*$/.test(text) ? text.replace(",", ".") : text);

function showOnSlider(slider, position, text) {
  slider.value = position;
  slider.style.setProperty("--filled", `${(100 * (slider.value - slider.min)) / (slider.max - slider.min)}%`);
  slider.ariaValueText = text;
}

// Each kind of widget wires up its inputs to call `set` with a value's text, and returns a function that shows one.
const WIDGETS = {
  number(field, { slider, box }, set) {
    const scale = scaleOf(field);
    const valueAt = (position) => {
      const rounded = Number(Number(scale.value(position).toFixed(3)).toPrecision(3));
      return Math.min(Math.max(rounded, field.min), field.max);
    };
    slider.addEventListener("input", () => set(valueAt(slider.valueAsNumber)));
    return (value) => {
      // Neighbouring positions may round to one value, and an arrow key must be able to pass them.
      const position = valueAt(slider.valueAsNumber) === Number(value) ? slider.value : scale.at(Number(value));
      showOnSlider(slider, position, value);
      box.value = value;
    };
  },

  count(field, { slider, box }, set) {
    setAttributes(slider, { min: field.min, max: field.max, step: 1 });
    slider.addEventListener("input", () => set(slider.value));
    return (value) => {
      showOnSlider(slider, value, value);
      box.value = value;
    };
  },

  seed(_, { shuffle, box }, set) {
    shuffle.addEventListener("click", () => set(Math.floor(Math.random() * 100_000)));
    return (value) => {
      box.value = value;
    };
  },

  color(field, { picker, slider, box }, set) {
    let current;
    if (!field.alpha) slider.remove();
    picker.addEventListener("input", () => set(hex([...channels(picker.value).slice(0, 3), current[3]])));
    slider.addEventListener("input", () => set(hex([...current.slice(0, 3), slider.valueAsNumber / 255])));
    return (value) => {
      current = channels(value);
      picker.value = hex(current.slice(0, 3));
      slider.style.setProperty("--color", picker.value);
      showOnSlider(slider, Math.round(current[3] * 255), `${Math.round(current[3] * 100)}%`);
      box.value = hex(current.slice(0, field.alpha ? 4 : 3));
    };
  },

  flag(_, { toggle }, set) {
    toggle.addEventListener("change", () => set(toggle.checked));
    return (value) => {
      toggle.checked = value === "1";
    };
  },
};

/**
 * Returns the control's element, and a function that shows a value and whether it is an edit.
 * `set` may throw a LibraryError, which the control shows.
 */
export function makeControl(id, field, { set, reset }) {
  const element = clone("control");
  element.querySelector(".inputs").replaceWith(clone(`${field.kind === "count" ? "number" : field.kind}-inputs`));
  const parts = Object.fromEntries([...element.querySelectorAll("[data-part]")].map((e) => [e.dataset.part, e]));
  const main = parts.box ?? parts.toggle;
  const name = title(field.key);

  element.dataset.key = field.key;
  element.dataset.hint = field.help;
  element.classList.add(field.kind);
  Object.assign(parts.label, { textContent: name, htmlFor: id });
  Object.assign(parts.help, { textContent: field.help, id: `${id}-help` });
  main.id = id;
  for (const part of element.querySelectorAll("input, button")) {
    part.setAttribute("aria-describedby", parts.help.id);
    if (part.ariaLabel) part.ariaLabel = part.ariaLabel.replace("{}", name);
  }

  let shown;
  const edit = (value) => attempt(() => set(String(value)), main, parts.problem);
  const showValue = WIDGETS[field.kind](field, parts, edit);
  const revert = () => {
    showValue(shown);
    showProblem("", main, parts.problem);
  };
  parts.box?.addEventListener("change", () => edit(withDecimalPoint(parts.box.value)) && revert());
  parts.box?.addEventListener("keydown", ({ key }) => key === "Escape" && revert());
  parts.reset.addEventListener("click", () => {
    reset();
    element.querySelector("input").focus();
  });

  const show = (value, isEdit) => {
    parts.reset.hidden = !isEdit;
    element.classList.toggle("edited", isEdit);
    if (value === shown) return;
    shown = value;
    revert();
  };
  return { element, show };
}

/** Shows the help of whatever is under the pointer or has the focus in one place, which keeps the controls close. */
export function connectHints(panel, footer) {
  const show = ({ target }) => {
    const hint = target.closest("[data-hint]")?.dataset.hint;
    if (hint) footer.textContent = hint;
  };
  panel.addEventListener("pointerover", show);
  panel.addEventListener("focusin", show);
}

/** Fills `container` with a section of controls for each section of the style's fields. */
export function addStyleControls(container, style) {
  const sections = new Map();
  const controls = style.fields.map((field) => {
    if (!sections.has(field.section)) {
      const section = container.appendChild(clone("section"));
      section.querySelector("summary").textContent = title(field.section);
      sections.set(field.section, section);
    }
    const { element, show } = makeControl(`${style.kind}-${field.key}`, field, {
      set: (value) => style.set(field.key, value),
      reset: () => style.reset(field.key),
    });
    sections.get(field.section).append(element);
    return [field.key, show];
  });
  const update = () => {
    const { edited, values } = style;
    for (const [key, show] of controls) show(values[key], edited.includes(key));
  };
  style.addEventListener("change", update);
  update();
}
