// __MARK__, which replaces it.
import { spawn } from "node:child_process";
import { homedir } from "node:os";
import { join, resolve as resolvePath } from "node:path";

const { agent, argv, needs } = __SETTINGS__;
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

// Which of `needs` a call falls under, if any. The agents have no skill tool: they read the skill's file.
function kindOf(tool, input) {
  if (["bash", "powershell", "exec"].includes(tool)) return "commands";
  if (["write", "edit", "apply_patch"].includes(tool)) return "edits";
  if (tool === "read" && /^skill:|SKILL\.md$/.test(input?.path ?? input?.file_path)) return "skills";
}

// A tool call as the hook takes it.
function toolCall(tool, call, input) {
  const kind = kindOf(tool, input);
  return kind === "commands" ? { kind, tool, call, command: input?.command } : { kind, tool, call, input };
}

const textOf = (content) => (content ?? []).map((block) => block.text ?? "").join("\n");

// For each session, what it was sent back with since the owner's last prompt. pi and omp set no limit on that.
const sentBack = new Map();

// Resolves to the reason to send the agent back to work, at most once in a turn.
async function reasonToContinue(request) {
  const continued = request.continued === true || sentBack.has(request.session_id);
  const { context } = await ask("stop", { ...request, continued });
  if (continued || !context) return undefined;
  sentBack.set(request.session_id, context);
  return context;
}

// Whether a prompt starts a turn. Our own reason, which an agent may pass on as a prompt, does not.
function startsTurn(session, prompt) {
  if (sentBack.has(session) && prompt?.includes(sentBack.get(session).trim())) return false;
  sentBack.delete(session);
  return true;
}

// An agent may block the tool call when a handler throws.
function harmless(handler) {
  return (event, ctx) => handler(event, ctx).catch(() => undefined);
}
