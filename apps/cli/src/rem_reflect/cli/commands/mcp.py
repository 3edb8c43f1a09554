from importlib.util import find_spec

from .. import options
from ..refusal import Refused


def command(agent: options.Agent = None) -> None:
    """Serve this project's lessons, history and memory to an MCP client, on standard input and output.

    Example: `rem-reflect mcp`
    """
    if find_spec("mcp") is None:
        raise Refused("This needs the `mcp` extra. Install rem-reflect again as `rem-reflect[mcp]`.")
    from ..mcp.server import serve

    serve(agent)
