// The page's address names a tab and its steps, as in `#play=2.0`, and each step is an entry of the browser's history.
/* exported Address */

/** @typedef {{name: string, steps: number[]}} Place */

class Address {
  /** @param {(place: Place) => void} show Shows a place that the browser has gone to. */
  constructor(show) {
    /** The number of the present entry, from the first of this page. */
    this.entry = history.state?.entry ?? 0;
    /** @type {Place | undefined} The place shown, if steps were taken back to reach it. */
    this.rewound = undefined;
    addEventListener("popstate", () => {
      const [{ rewound }, place, entry] = [this, this.place, history.state?.entry ?? this.entry + 1];
      const isBack = entry < this.entry;
      this.entry = entry;
      // The entries of steps that were taken back are still in the history, and going back must pass them.
      const isPassed = isBack && rewound?.name === place.name && place.steps.length >= rewound.steps.length;
      if (isPassed && entry > 0) history.back();
      else show(place);
    });
  }

  /** @returns {Place} */
  get place() {
    const [name, steps = ""] = location.hash.slice(1).split("=");
    return { name, steps: (steps.match(/\d+/g) ?? []).map(Number) };
  }

  /**
   * @param {Place} place
   * @param {"step" | "back" | "same"} how
   * @returns {void}
   */
  note(place, how) {
    const hash = `#${place.name}${place.steps.length ? "=" : ""}${place.steps.join(".")}`;
    const isNew = how === "step" && hash !== location.hash;
    const isRewound = how === "back" || (!isNew && history.state?.isRewound);
    this.entry += isNew ? 1 : 0;
    this.rewound = isRewound ? place : undefined;
    try {
      history[isNew ? "pushState" : "replaceState"]({ entry: this.entry, isRewound }, "", hash);
    } catch {
      // A frame may have no address of its own, and a browser may refuse many changes in a row.
    }
  }
}
