// The page's calls and its clock. Neither goes on until the test says so, and so the seed settles what happens when.

(() => {
  const MOMENT_MS = 10; // between two acts of the user's
  const [realFetch, realTimeout] = [fetch, setTimeout];
  const [replies, calls, timers] = [new Map(), [], new Map()];
  let [now, serial] = [1000, 0];

  window.fetch = (path, options) => {
    if (!path.startsWith("/api/")) return realFetch(path, options);
    calls.push({ id: ++serial, path, body: options.body });
    return new Promise((resolve, reject) => replies.set(serial, { resolve, reject }));
  };

  const timer =
    (repeats) =>
    (run, wait = 0) => {
      timers.set(++serial, { id: serial, run, wait, repeats, due: now + wait });
      return serial;
    };
  [window.setTimeout, window.setInterval] = [timer(false), timer(true)];
  window.clearTimeout = window.clearInterval = (id) => timers.delete(id);
  performance.now = () => now;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });

  const nextTask = () => new Promise((done) => realTimeout(done));
  const drawn = () => new Promise(requestAnimationFrame).then(nextTask);

  async function pass(milliseconds) {
    const end = now + milliseconds;
    for (;;) {
      const [first] = [...timers.values()].sort((one, other) => one.due - other.due);
      if (!first || first.due > end) break;
      now = first.due;
      if (first.repeats) first.due += first.wait;
      else timers.delete(first.id);
      first.run();
      await nextTask();
    }
    now = end;
  }

  window.wire = {
    /** Gives the calls that the page has made since it was last asked. */
    async settle(milliseconds) {
      await drawn();
      await pass(MOMENT_MS + milliseconds);
      return calls.splice(0);
    },
    /** The status 0 is a lost connection. A real response would be read in the browser's own time. */
    reply([id, status, body]) {
      const blob = async () => ({ type: "application/json", text: async () => body });
      if (status) replies.get(id).resolve({ ok: status === 200, status, blob });
      else replies.get(id).reject(new TypeError("Failed to fetch"));
    },
  };
})();
