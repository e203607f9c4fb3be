/** What some runtimes add to the web's globals. */
interface Host {
  setImmediate?: (callback: () => void) => unknown;
  navigator?: { userAgent?: string };
}

/**
 * Lets the event loop run once, so that a response is flushed and timers and input are served. A microtask would not.
 *
 * A timer is the last resort: runtimes stretch it to milliseconds, longer than a tile takes. workerd does not stretch
 * it, and does not promise that a message takes a turn of the loop.
 */
export function pause(): Promise<void> {
  const host = globalThis as Host;
  return new Promise((resolve) => {
    if (host.navigator?.userAgent === "Cloudflare-Workers") setTimeout(resolve, 0);
    else if (host.setImmediate) host.setImmediate(resolve);
    else if (typeof MessageChannel === "function") afterMessage(resolve);
    else setTimeout(resolve, 0);
  });
}

function afterMessage(resume: () => void): void {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    resume();
  };
  port2.postMessage(0);
}
