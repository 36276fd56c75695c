// @ts-check
// Fast-forwards the animations that only delay a person.

const LONGEST_SKIPPED = 1000;
// A slower fade to nothing is how long a message shows, not a transition.
const LONGEST_SKIPPED_EXIT = 400;

/** Finishes short animations, and gives the elements that turn or shimmer without end. */
function fastForward() {
  /** @type {Motion} */
  const motion = { endless: new Set(), moving: false };
  for (const root of [document, ...openRoots]) {
    if (!root.isConnected) openRoots.delete(root);
    for (const animation of root.getAnimations()) {
      const effect = /** @type {TimedEffect | null} */ (animation.effect);
      if (animation.playState !== "running" || !effect?.target || animation.timeline !== document.timeline) continue;
      const { endTime, duration } = effect.getComputedTiming();
      if (endTime === Infinity) {
        if (duration <= 3000 && looksLikeWaiting(effect)) motion.endless.add(effect.target);
      } else if (animation.playbackRate !== 0 && endTime <= (isFadingMessage(effect) ? LONGEST_SKIPPED_EXIT : LONGEST_SKIPPED)) {
        animation.finish();
        noteChange();
      } else if (endTime <= 2 * LONGEST_SKIPPED) {
        motion.moving = true;
      }
    }
  }
  return motion;
}

/** An empty element, such as a button's ripple, is none. @param {KeyframeEffect} effect */
function isFadingMessage(effect) {
  const { target, pseudoElement } = effect;
  if (!target || !pseudoElement && !/\S/.test(target.textContent) && !target.shadowRoot && !target.querySelector("img,svg,slot") && target.matches("span,div")) return false;
  const last = effect.getKeyframes().at(-1);
  return last?.opacity === "0" || last?.visibility === "hidden";
}

/** @param {KeyframeEffect} effect */
function looksLikeWaiting(effect) {
  /** @param {ComputedKeyframe} frame */
  const turns = (frame) => /rotate\w*\(-?(3[56]\d|1turn)/.test(String(frame.transform ?? "")) || /3[56]\d|1turn/.test(String(frame.rotate ?? ""));
  const named = /spin|load|skeleton|shimmer/i.test(effect.target?.getAttribute("class") ?? "");
  return named || effect.getKeyframes().some(turns);
}
