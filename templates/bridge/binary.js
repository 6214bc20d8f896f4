// Says why a program cannot run on this machine, if it cannot.

import { accessSync, closeSync, constants, existsSync, openSync, readdirSync, readSync } from "node:fs";
import { dirname } from "node:path";

const ARCH = process.arch === "x64" ? "amd64" : process.arch;
const TARGET = `${process.platform}/${ARCH}`;

/** The folder, below a package's bin, that holds the programs for this machine. */
export const PLATFORM_FOLDER = `${process.platform}-${ARCH}`;

const MACH_O_MAGIC = 0xfeedfacf;
const MACH_O_ARM = 12;
/** @type {Record<number, string>} */
const ELF_MACHINES = { 62: "amd64", 183: "arm64" };

/**
 * @param {string} binary
 * @returns {string | undefined}
 */
export function whyUnusable(binary) {
  if (process.platform === "win32") return "it runs on Linux and macOS only";
  const advice = `rebuild it with dshgen build --target ${TARGET}`;
  if (!existsSync(binary)) {
    const others = otherPlatforms(binary);
    if (others.length === 0) return `its binary ${binary} is missing`;
    return `it was built for another platform (${others.join(", ")}); ${advice}`;
  }
  if (!isExecutable(binary)) return `its binary ${binary} is not executable`;

  // Node would hand a file that the kernel rejects to /bin/sh.
  const target = targetOf(binary);
  if (target === "script" || target === TARGET) return undefined;
  return `its binary ${binary} is for another platform (${target}); ${advice}`;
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
function otherPlatforms(binary) {
  const bin = dirname(dirname(binary));
  if (!existsSync(bin)) return [];
  return readdirSync(bin).filter((folder) => folder !== PLATFORM_FOLDER);
}

/** @param {string} binary */
function targetOf(binary) {
  const header = Buffer.alloc(20);
  const file = openSync(binary, "r");
  readSync(file, header);
  closeSync(file);

  if (header.toString("latin1", 0, 2) === "#!") return "script";
  if (header.toString("latin1", 0, 4) === "\x7fELF") {
    return `linux/${ELF_MACHINES[header.readUInt16LE(18)] ?? "unknown"}`;
  }
  if (header.readUInt32LE(0) === MACH_O_MAGIC) {
    return header[4] === MACH_O_ARM ? "darwin/arm64" : "darwin/amd64";
  }
  return "unknown format";
}
