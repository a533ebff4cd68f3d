import { byId } from "../dom.js";

const tabs = () => [...document.querySelectorAll("[role=tab]")];

export function showTab(chosen) {
  for (const tab of tabs()) {
    tab.ariaSelected = tab === chosen;
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
}

export function connectTabs() {
  tabs().forEach((tab, index, all) => {
    tab.addEventListener("click", () => showTab(tab));
    tab.addEventListener("keydown", (event) => {
      const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % all.length, Home: 0, End: -1 }[event.key];
      if (next === undefined) return;
      event.preventDefault();
      showTab(all.at(next));
      all.at(next).focus();
    });
  });
  showTab(tabs()[0]);
}
