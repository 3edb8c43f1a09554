__ASK__
// A tool call as the hook takes it, under the names that the other agents give to its arguments.
function callOf({ tool, callID }, args) {
  if (tool === "skill") return { kind: "skills", tool, call: callID, input: { path: `skill://${args.name}` } };
  const { command, filePath: path, content, oldString: oldText, newString: newText, patchText: patch } = args;
  return toolCall(tool, callID, { command, path, content, oldText, newText, patch });
}

// OpenCode takes every export for a plugin, so this is the only one.
export const RemReflect = async ({ client, directory }) => {
  const mainSessions = new Map();
  // For each session, the lessons that a compaction took out of its history.
  const afterCompaction = new Map();
  // For each session, what was stopped in the model's current reply. A twin has not read the reason, so it is no repeat.
  const stopped = new Map();

  async function mainSession(id) {
    if (!mainSessions.has(id)) {
      const parent = (await client.session.get({ path: { id } })).data?.parentID;
      mainSessions.set(id, parent ? await mainSession(parent) : id);
    }
    return mainSessions.get(id);
  }

  // The session and folder of an event. The shell can be given a folder of its own.
  async function place(id, workdir) {
    const main = await mainSession(id);
    return { session_id: main, subagent: main === id ? undefined : id, cwd: resolvePath(directory, workdir ?? ".") };
  }

  const reasonToStop = harmless(async (input, { args }) => {
    const call = callOf(input, args);
    if (!needs.includes(call.kind)) return;
    const inReply = stopped.get(input.sessionID) ?? new Map();
    stopped.set(input.sessionID, inReply);
    const target = call.command ?? call.input?.path ?? call.input?.patch;
    // The calls of one reply run side by side, so a twin waits for the first one's answer.
    const earlier = inReply.get(target);
    const reason = (async () =>
      (await earlier) ?? (await ask("before-tool", { ...(await place(input.sessionID, args.workdir)), ...call })).block)();
    inReply.set(target, reason);
    return reason;
  });

  return {
    "chat.message": harmless(async ({ sessionID }, { message, parts }) => {
      const prompt = textOf(parts.filter((part) => part.type === "text" && !part.synthetic));
      if (!prompt) return;
      const { context } = await ask("prompt", { ...(await place(sessionID)), prompt });
      // Parts are sorted by id. A synthetic one goes to the model, and is neither shown nor taken for the owner's.
      const id = `${parts.at(-1).id}r`;
      if (context) parts.push({ id, sessionID, messageID: message.id, type: "text", text: context, synthetic: true });
    }),

    event: harmless(async ({ event }) => {
      if (event.type !== "session.compacted") return;
      const { sessionID } = event.properties;
      const answer = place(sessionID).then((where) => ask("session-start", { ...where, source: "compact" }));
      afterCompaction.set(sessionID, answer);
      await answer;
    }),

    // It comes before each request to the model.
    "experimental.chat.system.transform": harmless(async ({ sessionID }, { system }) => {
      stopped.delete(sessionID);
      const context = (await afterCompaction.get(sessionID))?.context;
      if (context) system[0] += `\n\n${context}`;
    }),

    "tool.execute.before": async (input, output) => {
      const reason = await reasonToStop(input, output);
      if (reason) throw new Error(reason);
    },

    // It comes for a command that ran, whatever its exit code, and for any other call only if it succeeded.
    "tool.execute.after": harmless(async (input, result) => {
      const call = callOf(input, input.args);
      const failed = call.kind === "commands" && result.metadata?.exit !== 0;
      if (!failed && !(needs.includes("results") && needs.includes(call.kind))) return;
      const request = { ...(await place(input.sessionID, input.args.workdir)), ...call };
      if (!failed) return void (await ask("after-tool", { ...request, failed }));
      const { context } = await ask("tool-failed", { ...request, output: result.output });
      if (context) result.output += `\n\n${context}`;
    }),
  };
};
