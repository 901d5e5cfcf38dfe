"""Builds the server from its features."""

import asyncio
import gc
import logging

from lsprotocol import types

from gistline_server.lsp.client import Client
from gistline_server.lsp.server import Server

logger = logging.getLogger(__name__)

_TICK = 1.0  # seconds between looks at the disk


def create_server() -> Server:
    """A server that adds its features as soon as it has answered `initialize`, before it reads on."""
    server = Server()

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        server.client = Client.of(params, server.workspace.position_encoding)
        asyncio.get_running_loop().call_soon(_add_features, server, params.initialization_options)

    @server.feature(types.SHUTDOWN)
    def shutdown(params: None) -> None:
        server.was_shut_down = True

    @server.feature(types.EXIT)
    def exit(params: None) -> None:
        server.shutdown()

    return server


def _add_features(server: Server, options: object) -> None:
    from gistline_server.lsp import actions, check_commands, evidence, sync
    from gistline_server.lsp.checks import Checks
    from gistline_server.lsp.configuration import Configuration
    from gistline_server.lsp.highlights import Highlights
    from gistline_server.lsp.summaries import Summaries

    configuration = Configuration(server, options)
    checks = Checks(server, configuration)
    Summaries(server, configuration, checks.models)
    Highlights(server)
    sync.register(server, configuration)
    for feature in (actions, check_commands, evidence):
        feature.register(server, checks)

    @server.feature(types.INITIALIZED)
    def initialized(params: types.InitializedParams) -> None:
        server.spawn(configuration.start())
        server.spawn(_keep_ticking(server))

    gc.freeze()  # so that no collection searches the modules in the middle of a keystroke
    gc.enable()


async def _keep_ticking(server: Server) -> None:
    while not server.was_shut_down:
        await asyncio.sleep(_TICK)
        for listener in server.events.tick:
            try:
                await listener()
            except Exception:
                logger.exception("looking at the disk failed")
