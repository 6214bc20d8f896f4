// Keeps the programs of a package at the version of the JavaScript that is loaded.
//
// An upgrade replaces the package's folder under a running process, which goes on with the modules that it has.
// So the programs run from a copy, which lasts as long as this process.

import { constants, cpSync, existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { PLATFORM_FOLDER, whyUnusable } from "./binary.js";

export class Programs {
  #installed;
  #shelf;
  #copies;
  #main;
  #copied = false;

  /**
   * @param {object} where
   * @param {string} where.bin The package's bin folder.
   * @param {string} where.main The name of the sidecar's binary.
   * @param {string} where.shelf The folder for the copies of every package and process.
   */
  constructor({ bin, main, shelf }) {
    this.#installed = join(bin, PLATFORM_FOLDER);
    this.#shelf = shelf;
    this.#copies = join(shelf, `${process.pid}-${main}`);
    this.#main = main;
  }

  /** @param {string} name */
  pathOf(name) {
    return join(this.#copies, name);
  }

  /**
   * @returns {{ file: string, argv0: string }} The sidecar's copy, and where it was installed.
   * @throws {Error} With the reason, if it cannot run.
   */
  prepareMain() {
    const main = { file: this.pathOf(this.#main), argv0: join(this.#installed, this.#main) };
    if (this.#copied && existsSync(main.file)) return main;

    const problem = whyUnusable(main.argv0);
    if (problem) throw new Error(problem);
    mkdirSync(this.#shelf, { recursive: true, mode: 0o700 });
    this.#removeCopies();
    removeCopiesOfTheDead(this.#shelf);
    cpSync(this.#installed, this.#copies, { recursive: true, dereference: true, mode: constants.COPYFILE_FICLONE });
    if (!this.#copied) process.once("exit", () => this.#removeCopies());
    this.#copied = true;
    return main;
  }

  #removeCopies() {
    rmSync(this.#copies, { recursive: true, force: true });
  }
}

/**
 * A process that was killed has left its copies behind.
 * @param {string} shelf
 */
function removeCopiesOfTheDead(shelf) {
  for (const name of readdirSync(shelf)) {
    const pid = Number.parseInt(name, 10);
    if (pid > 0 && isDead(pid)) rmSync(join(shelf, name), { recursive: true, force: true });
  }
}

/** @param {number} pid */
function isDead(pid) {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === "ESRCH";
  }
}
