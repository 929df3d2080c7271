// Many browsers hide their scrollbars, so a panel shows by itself that there is more below.

/** Less than this is only the panel's padding. */
const SLACK_PX = 14;

/**
 * Keeps `data-more` on the scroller while some of it lies below the fold. scroll-cue.css draws it.
 * @template {HTMLElement} Scroller
 * @param {Scroller} scroller
 */
export function withScrollCue(scroller) {
  let isDue = false;
  function measure() {
    isDue = false;
    const { scrollHeight, scrollTop, clientHeight } = scroller;
    scroller.toggleAttribute("data-more", scrollHeight - scrollTop - clientHeight > SLACK_PX);
  }
  function measureSoon() {
    if (!isDue) requestAnimationFrame(measure);
    isDue = true;
  }
  scroller.addEventListener("scroll", measureSoon, { passive: true });
  new ResizeObserver(measureSoon).observe(scroller);
  new MutationObserver(measureSoon).observe(scroller, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["open", "hidden"],
  });
  return scroller;
}
