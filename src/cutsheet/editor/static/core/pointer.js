// Follows one press of the pointer to its end.

const SLACK = 3; // pixels that a click may wander

/**
 * `move` is called once the press has become a drag. Esc cancels it.
 * @param {PointerEvent} press
 * @param {(event: PointerEvent) => void} move
 * @param {(how: "click" | "drag" | "cancel") => void} [end]
 */
export function track(press, move, end = () => {}) {
  const over = new AbortController();
  const options = { signal: over.signal, capture: true };
  let dragging = false;
  /** @param {"click" | "drag" | "cancel"} how */
  const finish = (how) => {
    over.abort();
    end(how);
  };
  /** @param {PointerEvent} event */
  const moved = (event) => {
    dragging ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLACK;
    if (dragging) move(event);
  };
  /** @param {KeyboardEvent} event */
  const pressed = (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    finish("cancel");
  };
  addEventListener("pointermove", moved, options);
  addEventListener("pointerup", () => finish(dragging ? "drag" : "click"), options);
  addEventListener("pointercancel", () => finish("cancel"), options);
  addEventListener("keydown", pressed, options);
}
