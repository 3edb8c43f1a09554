__ASK__
// A tool hook is not told the agent's workspace, nor where the session's turn came from.
// OpenClaw loads a second copy of this file for the middleware, so the two keep these in one place.
const shared = (globalThis[Symbol.for("rem-reflect")] ??= {});
const workspaces = (shared.workspaces ??= new Map());
const origins = (shared.origins ??= new Map());
// By session key, the main session and the origin of its turn. A subagent keeps those of the turn that started it.
const turns = (shared.turns ??= new Map());
const SPAWN_WAIT_MS = 2000;
const workspaceOf = (ctx) => ctx.workspaceDir ?? workspaces.get(ctx.agentId);
// OpenClaw's own runner ignores `revise` after an edit. For each session, the reason that it may not have passed on.
const unheard = new Map();
const isSubagent = (ctx) => ctx.sessionKey?.includes(":subagent:");

// The session that an event counts for, and where its turn came from.
function place(ctx) {
  if (!isSubagent(ctx)) return { session_id: ctx.sessionId, origin: origins.get(ctx.sessionId) };
  return { session_id: ctx.sessionId, ...turns.get(ctx.sessionKey), subagent: ctx.sessionId };
}

// A subagent may be working for a stranger, so it is told nothing until we know whose turn started it.
// OpenClaw says that only after it has started the subagent.
async function lessonsForSubagent(event, ctx) {
  for (let waited = 0; !turns.has(ctx.sessionKey) && waited < SPAWN_WAIT_MS; waited += 50) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  if (!turns.has(ctx.sessionKey)) return;
  const { context } = await ask("prompt", { ...place(ctx), cwd: workspaceOf(ctx), prompt: event.prompt });
  if (context) return { prependContext: context };
}

// A tool call with its session and folder.
function callIn(event, input, ctx) {
  // Code Mode's `exec` runs JavaScript. Each call of the script comes here on its own.
  if (event.toolKind === "code_mode_exec" || (event.toolName === "exec" && input?.code)) return {};
  const workspace = workspaceOf(ctx) ?? event.cwd;
  return {
    ...toolCall(event.toolName, event.toolCallId ?? ctx.toolCallId, input),
    ...place(ctx),
    cwd: input?.workdir ? resolvePath(workspace ?? "", input.workdir) : workspace,
  };
}

async function withLessonForFailure(event, ctx) {
  const { result } = event;
  const call = callIn(event, event.args, ctx);
  if (call.kind !== "commands" || !(event.isError || result.details?.exitCode)) return;
  if (isSubagent(ctx) && !turns.has(ctx.sessionKey)) return;
  const { context } = await ask("tool-failed", { ...call, output: textOf(result.content) });
  if (context) return { result: { ...result, content: [...result.content, { type: "text", text: context }] } };
}

export default {
  id: "rem-reflect",
  register(api) {
    const on = (name, handler) => api.on(name, harmless(handler));

    on("subagent_spawned", async (event, ctx) => {
      const turn = turns.get(ctx.requesterSessionKey);
      if (turn) turns.set(event.childSessionKey, turn);
    });

    // What this adds lasts one turn, so it is asked for on every turn.
    on("before_prompt_build", async (event, ctx) => {
      const owed = unheard.get(ctx.sessionId);
      unheard.delete(ctx.sessionId);
      if (isSubagent(ctx)) return lessonsForSubagent(event, ctx);
      if (!startsTurn(ctx.sessionId, event.prompt)) return;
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
      turns.set(ctx.sessionKey, { session_id: ctx.sessionId, origin });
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
