/** This process's resident memory, now and at its peak. Both are NaN on any system but Linux. */
export function residentBytes(): { resident: number; peak: number } {
  // getrusage would not do: a child starts with its parent's peak.
  const status = Deno.build.os === "linux" ? Deno.readTextFileSync("/proc/self/status") : "";
  const field = (name: string) => Number(status.match(`${name}:\\s*(\\d+) kB`)?.[1]) * 1024;
  // Pages of Deno's own executable are not the isolate's.
  return { resident: field("RssAnon"), peak: field("VmHWM") - field("RssFile") };
}
