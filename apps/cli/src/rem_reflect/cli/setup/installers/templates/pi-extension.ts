__ASK__
// Only omp's subagents have this entry.
const isSubagent = (ctx) => ctx.sessionManager.getBranch().some((entry) => entry.type === "session_init");

// The session and folder of an event. A subagent works for the main session, whose id is in its parent's path.
function place(ctx) {
  const own = ctx.sessionManager.getSessionId();
  if (!isSubagent(ctx)) return { session_id: own, cwd: ctx.cwd };
  const main = /\dZ_([\w-]+)/.exec(ctx.sessionManager.getHeader?.()?.parentSession)?.[1];
  return { session_id: main ?? own, subagent: own, cwd: ctx.cwd };
}

// A call with its session and folder. omp's shell can be given a folder of its own.
function callIn(event, ctx) {
  const call = { ...place(ctx), ...toolCall(event.toolName, event.toolCallId, event.input) };
  return event.input?.cwd ? { ...call, cwd: resolvePath(ctx.cwd, event.input.cwd) } : call;
}

// Transcripts keep this type, by which our own text is never taken for evidence.
const message = (content) => ({ customType: "rem-reflect", content, display: false });

export default function (pi) {
  const on = (name, handler) => pi.on(name, harmless(handler));

  on("before_agent_start", async (event, ctx) => {
    if (!startsTurn(ctx.sessionManager.getSessionId(), event.prompt)) return;
    const { context } = await ask("prompt", { ...place(ctx), prompt: event.prompt });
    if (context) return { message: message(context) };
  });

  on("session_compact", async (_event, ctx) => {
    const { context } = await ask("session-start", { ...place(ctx), source: "compact" });
    if (context) await pi.sendMessage(message(context), { triggerTurn: false });
  });

  on("tool_result", async (event, ctx) => {
    const kind = kindOf(event.toolName, event.input);
    const failed = Boolean(event.isError || event.details?.exitCode);
    if (kind === "commands" && failed) {
      const { context } = await ask("tool-failed", { ...callIn(event, ctx), output: textOf(event.content) });
      if (!context) return;
      // pi drops a `structuredContent` that is not given back, and a codemode script then gets an exception.
      const { isError, structuredContent } = event;
      return { content: [...event.content, { type: "text", text: context }], isError, structuredContent };
    }
    if (needs.includes("results") && needs.includes(kind)) await ask("after-tool", { ...callIn(event, ctx), failed });
  });

  if (needs.length) {
    // What was stopped in the model's current reply. A twin in that reply has not read the reason, so it is no repeat.
    const stopped = new Map();
    on("turn_start", async () => stopped.clear());

    // Each call of a codemode script comes here too.
    on("tool_call", async (event, ctx) => {
      if (!needs.includes(kindOf(event.toolName, event.input))) return;
      const { command, path, input } = event.input;
      const target = JSON.stringify([ctx.sessionManager.getSessionId(), command ?? path ?? input]);
      const reason = stopped.get(target) ?? (await ask("before-tool", callIn(event, ctx))).block;
      if (!reason) return;
      stopped.set(target, reason);
      return { block: true, reason };
    });
  }

  if (needs.includes("finishing")) {
    // pi's event. If another extension has asked to continue, it comes again.
    on("agent_before_settle", async (event, ctx) => {
      if (event.outcome !== "completed" || event.continue) return;
      const reason = await reasonToContinue(place(ctx));
      if (!reason) return;
      const entry = { type: "custom_message", ...message(reason), display: true };
      return { entries: [...event.entries, entry], continue: true };
    });

    // omp's event. It sets a limit on this form of answer, and none on `decision: "block"`.
    on("session_stop", async (event, ctx) => {
      if (event.signal?.aborted || ["aborted", "error"].includes(event.last_assistant_message?.stopReason)) return;
      const reason = await reasonToContinue({ ...place(ctx), continued: event.stop_hook_active });
      if (reason) return { continue: true, additionalContext: reason };
    });
  }
}
