__ASK__
import { resolve as resolvePath } from "node:path";

// A tool hook is not told the agent's workspace.
const workspaces = new Map();
const isSubagent = (ctx) => ctx.sessionKey?.includes(":subagent:");

export default {
  id: "rem-reflect",
  register(api) {
    const on = (name, handler) => api.on(name, harmless(handler));

    // What this adds lasts one turn, so it is asked for on every turn.
    on("before_prompt_build", async (event, ctx) => {
      if (isSubagent(ctx)) return;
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
      const request = { session_id: ctx.sessionId, cwd: ctx.workspaceDir, prompt: event.prompt, origin };
      const { context } = await ask("prompt", request);
      if (context) return { prependContext: context };
    });

    if (guards) {
      on("before_tool_call", async (event, ctx) => {
        // Code Mode's `exec` runs JavaScript. Each command of the script comes here on its own.
        if (event.toolName !== "exec" || event.toolKind === "code_mode_exec" || isSubagent(ctx)) return;
        const { command, workdir } = event.params;
        const workspace = ctx.workspaceDir ?? workspaces.get(ctx.agentId);
        const cwd = workdir ? resolvePath(workspace ?? "", workdir) : workspace;
        const { block } = await ask("before-tool", { session_id: ctx.sessionId, cwd, command });
        if (block) return { block: true, blockReason: block };
      });
    }
  },
};
