// Finds the plugin's Go binary, and says why it cannot run if it cannot.

import { accessSync, closeSync, constants, existsSync, openSync, readdirSync, readSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";

const arch = process.arch === "x64" ? "amd64" : process.arch;
const target = `${process.platform}/${arch}`;

/** @param {string} id */
export function binaryPath(id) {
  return fileURLToPath(new URL(`../bin/${process.platform}-${arch}/${id}`, import.meta.url));
}

/**
 * @param {string} binary
 * @returns {string | undefined}
 */
export function whyUnusable(binary) {
  const rebuild = `rebuild it with dshgen build --target ${target}`;
  if (!existsSync(binary)) {
    const bin = dirname(dirname(binary));
    const others = existsSync(bin) ? readdirSync(bin).filter((name) => name !== `${process.platform}-${arch}`) : [];
    if (others.length === 0) return `its binary ${binary} is missing`;
    return `it was built for another platform (${others.join(", ")}); ${rebuild}`;
  }
  if (!isExecutable(binary)) return `its binary ${binary} is not executable`;
  // Node would hand a file that the kernel rejects to /bin/sh.
  const built = builtFor(binary);
  if (built !== "script" && built !== target)
    return `its binary ${binary} is for another platform (${built}); ${rebuild}`;
  return undefined;
}

/** @param {string} binary */
export function isExecutable(binary) {
  try {
    accessSync(binary, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} binary */
function builtFor(binary) {
  const header = Buffer.alloc(20);
  const file = openSync(binary, "r");
  readSync(file, header);
  closeSync(file);
  if (header.toString("latin1", 0, 2) === "#!") return "script";
  if (header.toString("latin1", 0, 4) === "\x7fELF") {
    return `linux/${{ 62: "amd64", 183: "arm64" }[header.readUInt16LE(18)] ?? "unknown"}`;
  }
  if (header.readUInt32LE(0) === 0xfeedfacf) return `darwin/${header[4] === 12 ? "arm64" : "amd64"}`;
  return "unknown format";
}
