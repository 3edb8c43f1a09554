__ASK__
async function askAbout(ctx, event, more) {
  // Only omp's subagents have this entry.
  if (ctx.sessionManager.getBranch().some((entry) => entry.type === "session_init")) return {};
  return ask(event, { session_id: ctx.sessionManager.getSessionId(), cwd: ctx.cwd, ...more });
}

// Transcripts keep this type, by which our own text is never taken for evidence.
const message = (content) => ({ customType: "rem-reflect", content, display: false });

export default function (pi) {
  const on = (name, handler) => pi.on(name, harmless(handler));

  on("before_agent_start", async (event, ctx) => {
    const { context } = await askAbout(ctx, "prompt", { prompt: event.prompt });
    if (context) return { message: message(context) };
  });

  on("session_compact", async (_event, ctx) => {
    const { context } = await askAbout(ctx, "session-start", { source: "compact" });
    if (context) await pi.sendMessage(message(context), { triggerTurn: false });
  });

  on("tool_result", async (event, ctx) => {
    if (event.toolName !== "bash" || !(event.isError || event.details?.exitCode)) return;
    const output = event.content.map((block) => block.text ?? "").join("\n");
    const { context } = await askAbout(ctx, "tool-failed", { command: event.input.command, output });
    if (!context) return;
    // pi drops a `structuredContent` that is not given back, and a codemode script then gets an exception.
    const { isError, structuredContent } = event;
    return { content: [...event.content, { type: "text", text: context }], isError, structuredContent };
  });

  if (guards) {
    on("tool_call", async (event, ctx) => {
      if (event.toolName !== "bash") return;
      const { block } = await askAbout(ctx, "before-tool", { command: event.input.command });
      if (block) return { block: true, reason: block };
    });
  }
}
