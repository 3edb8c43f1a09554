"""The protocol. This is the one module that needs the `mcp` extra."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from importlib.resources import files
from typing import Any

import msgspec
from mcp import types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from .. import caller
from . import calls
from .tools import TOOLS


def serve(agent: str | None) -> None:
    """Answers on standard output until standard input closes. `agent` overrides the client's own name."""
    caller.act_for_an_agent()
    asyncio.run(_serve(agent))


async def _serve(agent: str | None) -> None:
    with ThreadPoolExecutor(max_workers=1) as one_at_a_time:

        async def call_tool(
            request: ServerRequestContext[Any], call: types.CallToolRequestParams
        ) -> types.CallToolResult:
            client = request.session.client_params
            author = agent or calls.author_for(client.client_info.name if client else "")
            answer = await asyncio.wrap_future(
                one_at_a_time.submit(calls.answer, call.name, call.arguments or {}, author)
            )
            return types.CallToolResult(
                content=[types.TextContent(text=answer.text)], is_error=answer.is_error
            )

        server = Server(
            "rem-reflect",
            version=version("rem-reflect"),
            instructions=files(__package__).joinpath("prompts/instructions.md").read_text("utf-8"),
            on_list_tools=_list_tools,
            on_call_tool=call_tool,
        )
        # While this is open, the SDK sends any other output to standard error.
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())


async def _list_tools(
    request: ServerRequestContext[Any], page: types.PaginatedRequestParams | None
) -> types.ListToolsResult:
    return types.ListToolsResult(tools=[_described(name) for name in TOOLS])


def _described(name: str) -> types.Tool:
    tool = TOOLS[name]
    schema = msgspec.json.schema(tool)["$defs"][tool.__name__]
    for argument in schema["properties"].values():
        # Some models' APIs refuse a list of choices that has no type.
        if "enum" in argument:
            argument["type"] = "string"
    hints = types.ToolAnnotations(
        read_only_hint=tool.only_reads, destructive_hint=False, open_world_hint=False
    )
    return types.Tool(
        name=name, description=schema.pop("description"), input_schema=schema, annotations=hints
    )
