// __MARK__, which replaces it.
import { spawn } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";

const { agent, argv, guards } = __SETTINGS__;
const TIMEOUT_MS = 8000;

// The hook's program and first arguments. Node cannot start a batch file itself.
function launcher() {
  if (!argv[0].startsWith("~/")) return argv;
  const path = join(homedir(), argv[0].slice(2));
  return process.platform === "win32" ? ["cmd.exe", "/d", "/c", "if", "exist", `${path}.cmd`, `${path}.cmd`] : [path];
}

// Resolves to the hook's answer, or to {} when the program is gone, slow or broken.
function ask(event, request) {
  return new Promise((resolve) => {
    if (process.env.REM_REFLECT_ONESHOT === "1") return resolve({});
    const [program, ...first] = launcher();
    const child = spawn(program, [...first, event, "--agent", agent], {
      stdio: ["pipe", "pipe", "ignore"],
      windowsHide: true,
    });
    const chunks = [];
    const finish = () => {
      clearTimeout(timer);
      try {
        resolve(JSON.parse(Buffer.concat(chunks).toString("utf8")) ?? {});
      } catch {
        resolve({});
      }
    };
    const timer = setTimeout(() => {
      child.kill();
      child.stdout?.destroy();
      finish();
    }, TIMEOUT_MS);
    child.on("error", finish).on("close", finish);
    child.stdout.on("data", (chunk) => chunks.push(chunk));
    child.stdin.on("error", () => {}).end(JSON.stringify(request));
  }).catch(() => ({}));
}

// An agent may block the tool call when a handler throws.
function harmless(handler) {
  return (event, ctx) => handler(event, ctx).catch(() => undefined);
}
