// The page's end of the channel to the plugin's other half.

/** @typedef {(method: string, input?: unknown) => Promise<any>} Ask Rejects if no answer comes. */

const ANSWER_DEADLINE_MS = 10_000;

/**
 * @param {string} id The plugin's.
 * @returns {Ask}
 */
export function channelTo(id) {
  return async (method, input) => {
    // Relative, since Desktop serves the page under a scheme of its own.
    const response = await fetch(`dshgen/${id}`, {
      method: "POST",
      body: JSON.stringify({ method, input }),
      signal: AbortSignal.timeout(ANSWER_DEADLINE_MS),
    });
    const { result, error } = await response.json();
    if (!response.ok) throw new Error(error);
    return result;
  };
}

/**
 * Runs an action now, and again after each pause, except while the tab is hidden.
 * @param {() => Promise<unknown>} action It must not reject.
 * @param {number} pauseMs
 * @returns {() => void} Stops it.
 */
export function poll(action, pauseMs) {
  let stopped = false;
  async function loop() {
    while (!stopped) {
      if (!document.hidden) await action();
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
    }
  }
  void loop();
  return () => {
    stopped = true;
  };
}
