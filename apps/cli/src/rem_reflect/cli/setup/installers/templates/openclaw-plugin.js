__ASK__
// A tool hook is not told the agent's workspace, nor where the session's turn came from.
// OpenClaw loads a second copy of this file for the middleware, so the two keep these in one place.
const { workspaces, origins } = (globalThis[Symbol.for("rem-reflect")] ??= { workspaces: new Map(), origins: new Map() });
const workspaceOf = (ctx) => ctx.workspaceDir ?? workspaces.get(ctx.agentId);
// OpenClaw's own runner ignores `revise` after an edit. For each session, the reason that it may not have passed on.
const unheard = new Map();
const isSubagent = (ctx) => ctx.sessionKey?.includes(":subagent:");

// A tool call with its session and folder.
function callIn(event, input, ctx) {
  // Code Mode's `exec` runs JavaScript. Each call of the script comes here on its own.
  if (event.toolKind === "code_mode_exec" || (event.toolName === "exec" && input?.code)) return {};
  const workspace = workspaceOf(ctx) ?? event.cwd;
  return {
    ...toolCall(event.toolName, event.toolCallId ?? ctx.toolCallId, input),
    session_id: ctx.sessionId,
    cwd: input?.workdir ? resolvePath(workspace ?? "", input.workdir) : workspace,
    origin: origins.get(ctx.sessionId),
  };
}

async function withLessonForFailure(event, ctx) {
  const { result } = event;
  const call = callIn(event, event.args, ctx);
  if (call.kind !== "commands" || isSubagent(ctx) || !(event.isError || result.details?.exitCode)) return;
  const { context } = await ask("tool-failed", { ...call, output: textOf(result.content) });
  if (context) return { result: { ...result, content: [...result.content, { type: "text", text: context }] } };
}

export default {
  id: "rem-reflect",
  register(api) {
    const on = (name, handler) => api.on(name, harmless(handler));

    // What this adds lasts one turn, so it is asked for on every turn.
    on("before_prompt_build", async (event, ctx) => {
      const owed = unheard.get(ctx.sessionId);
      unheard.delete(ctx.sessionId);
      if (isSubagent(ctx) || !startsTurn(ctx.sessionId, event.prompt)) return;
      workspaces.set(ctx.agentId, ctx.workspaceDir);
      // From this the hook decides who will read the answer.
      const origin = {
        session_key: ctx.sessionKey,
        channel: ctx.channel ?? ctx.messageProvider,
        sender: ctx.senderId?.toString(),
        chat: ctx.chatId?.toString(),
        trigger: ctx.trigger,
        relayed: (ctx.inputProvenance?.kind ?? "external_user") !== "external_user",
        owners: api.config?.commands?.ownerAllowFrom,
      };
      const sameSender = origins.get(ctx.sessionId)?.sender === origin.sender;
      origins.set(ctx.sessionId, origin);
      const request = { session_id: ctx.sessionId, cwd: ctx.workspaceDir, prompt: event.prompt, origin };
      const { context } = await ask("prompt", request);
      const text = [context, sameSender && owed].filter(Boolean).join("\n\n");
      if (text) return { prependContext: text };
    });

    if (needs.length) {
      on("before_tool_call", async (event, ctx) => {
        const call = callIn(event, event.params, ctx);
        if (!needs.includes(call.kind)) return;
        const { block } = await ask("before-tool", call);
        if (block) return { block: true, blockReason: block };
      });
    }

    if (needs.includes("results")) {
      on("after_tool_call", async (event, ctx) => {
        const call = callIn(event, event.params, ctx);
        if (!needs.includes(call.kind)) return;
        await ask("after-tool", { ...call, failed: Boolean(event.error || event.result?.details?.exitCode) });
      });
    }

    if (needs.includes("finishing")) {
      on("before_agent_finalize", async (event, ctx) => {
        if (isSubagent(ctx)) return;
        const session_id = event.sessionId ?? ctx.sessionId;
        const request = { session_id, cwd: workspaceOf(ctx) ?? event.cwd, origin: origins.get(session_id) };
        const reason = await reasonToContinue({ ...request, continued: event.stopHookActive });
        unheard.set(session_id, reason);
        if (reason) return { action: "revise", reason };
      });
    }

    // Only middleware can add to a result. Older versions have none.
    api.registerAgentToolResultMiddleware?.(harmless(withLessonForFailure), { runtimes: ["openclaw"] });
  },
};
