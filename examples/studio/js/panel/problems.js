import { LibraryError } from "../library/renderer.js";

/** Runs an edit that came from `input`. If the library refuses it, its message goes into `alert`. */
export function attempt(edit, input, alert) {
  try {
    edit();
  } catch (error) {
    if (!(error instanceof LibraryError)) throw error;
    showProblem(error.message, input, alert);
    return false;
  }
  showProblem("", input, alert);
  return true;
}

/** An empty message clears the problem. */
export function showProblem(message, input, alert) {
  alert.textContent = message;
  input.setAttribute("aria-invalid", message !== "");
}
