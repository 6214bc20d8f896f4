import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { PLATFORM_FOLDER } from "../../bridge/binary.js";
import { Programs } from "../../bridge/programs.js";

test("programs stay as they were first found, and the copies of dead processes go", (t) => {
  const root = mkdtempSync(join(tmpdir(), "programs-"));
  t.after(() => rmSync(root, { recursive: true }));
  const installed = join(root, "bin", PLATFORM_FOLDER, "main");
  const shelf = join(root, "shelf");
  const programs = new Programs({ bin: join(root, "bin"), main: "main", shelf });
  assert.throws(() => programs.prepareMain(), /is missing/);

  const dead = spawnSync("true").pid;
  for (const dir of [`bin/${PLATFORM_FOLDER}`, `shelf/${dead}-main`, `shelf/${process.ppid}-main`]) {
    mkdirSync(join(root, dir), { recursive: true });
  }
  writeFileSync(installed, "#!old", { mode: 0o755 });
  assert.equal(programs.prepareMain().argv0, installed);
  assert.deepEqual(readdirSync(shelf).sort(), [`${process.pid}-main`, `${process.ppid}-main`].sort());

  writeFileSync(installed, "#!new");
  assert.equal(readFileSync(programs.prepareMain().file, "utf8"), "#!old");
});
