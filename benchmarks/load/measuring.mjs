// What every load shares: its job comes as JSON on stdin, and its figures leave on stdout.
import fs from "node:fs";
import { json } from "node:stream/consumers";

const TICKS_A_SECOND = 100;

export const job = await json(process.stdin);

export function finish(figures) {
  process.stdout.write(JSON.stringify(figures), () => process.exit(0));
}

/** User and system time, of all threads. */
export function cpuSeconds(pid) {
  if (!pid) return { user: 0, system: 0 };
  const fields = fs.readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return { user: fields[11] / TICKS_A_SECOND, system: fields[12] / TICKS_A_SECOND };
}

export function residentKiB(pid) {
  return Number(/VmRSS:\s+(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
}

export function percentiles(milliseconds) {
  const sorted = Float64Array.from(milliseconds).sort();
  const at = (share) => sorted[Math.floor(sorted.length * share)];
  return { p50_ms: at(0.5), p99_ms: at(0.99), worst_ms: sorted.at(-1) };
}
