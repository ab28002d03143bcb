// One drag of the pointer, from press to release.

const THRESHOLD = 4; // pixels; a shorter drag is a click

/**
 * `end` is told whether it was a drag, a click, or was given up with Escape.
 * @param {PointerEvent} press
 * @param {(event: PointerEvent) => void} move
 * @param {(how: "drag" | "click" | "cancel") => void} end
 */
export function track(press, move, end) {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let moved = false;
  /** @param {"drag" | "click" | "cancel"} how */
  const finish = (how) => {
    listening.abort();
    end(how);
  };
  /** @param {PointerEvent} event */
  const onMove = (event) => {
    moved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) >= THRESHOLD;
    if (moved) move(event);
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    event.stopPropagation();
    if (event.key === "Escape") finish("cancel");
  };
  addEventListener("pointermove", onMove, options);
  addEventListener("pointerup", () => finish(moved ? "drag" : "click"), options);
  addEventListener("pointercancel", () => finish("cancel"), options);
  addEventListener("keydown", onKey, options);
}
