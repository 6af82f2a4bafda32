#!/usr/bin/env node
// Runs the binary that this package carries for the machine.
import { spawn } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const binaries = fileURLToPath(new URL("binaries", import.meta.url));
const platform = `${process.platform}-${process.arch}`;
const binary = join(binaries, platform, process.platform === "win32" ? "urlmeta.exe" : "urlmeta");
// As urlmeta's own status for bad usage, so that it is not taken for a failed check.
const CANNOT_RUN = 2;

if (!existsSync(binary)) {
  console.error(`error: this urlmeta package has no binary for ${platform}, only for ${readdirSync(binaries).join(", ")}. Build it from source with cargo.`);
  process.exit(CANNOT_RUN);
}

const child = spawn(binary, process.argv.slice(2), { stdio: "inherit" });
// A terminal sends Ctrl-C to both processes, and a second one would stop `serve` before it has drained.
const hasTerminal = process.stdin.isTTY || process.stderr.isTTY;
process.on("SIGINT", () => hasTerminal || child.kill("SIGINT"));
process.on("SIGTERM", () => child.kill("SIGTERM"));
process.on("SIGHUP", () => child.kill("SIGHUP"));

child.on("error", (error) => {
  const hint = process.platform === "linux" ? " It needs glibc, which Alpine lacks." : "";
  console.error(`error: urlmeta cannot be started: ${error.message}.${hint}`);
  process.exit(CANNOT_RUN);
});
child.on("exit", (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : status));
