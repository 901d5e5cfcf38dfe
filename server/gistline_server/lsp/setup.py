"""Builds the server from its features."""

import asyncio
import logging

from lsprotocol import types
from pygls.capabilities import ServerCapabilitiesBuilder

from gistline_server.lsp import actions, check_commands, evidence, sync
from gistline_server.lsp.checks import Checks
from gistline_server.lsp.client import Client
from gistline_server.lsp.configuration import Configuration
from gistline_server.lsp.highlights import Highlights
from gistline_server.lsp.server import Server
from gistline_server.lsp.summaries import Summaries

logger = logging.getLogger(__name__)

_TICK = 1.0  # seconds between looks at the disk


def create_server() -> Server:
    """A server with every feature registered."""
    server = Server()
    configuration = Configuration(server)
    checks = Checks(server, configuration)
    Summaries(server, configuration)
    Highlights(server)
    sync.register(server, configuration)
    for feature in (actions, check_commands, evidence):
        feature.register(server, checks)

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        server.client = Client.of(
            params, ServerCapabilitiesBuilder.choose_position_encoding(params.capabilities)
        )
        configuration.initialize(params.initialization_options)

    @server.feature(types.INITIALIZED)
    def initialized(params: types.InitializedParams) -> None:
        server.spawn(configuration.start())
        server.spawn(_keep_ticking(server))

    @server.feature(types.SHUTDOWN)
    def shutdown(params: None) -> None:
        server.was_shut_down = True

    @server.feature(types.EXIT)
    def exit(params: None) -> None:
        server.shutdown()

    return server


async def _keep_ticking(server: Server) -> None:
    while not server.was_shut_down:
        await asyncio.sleep(_TICK)
        for listener in server.events.tick:
            try:
                await listener()
            except Exception:
                logger.exception("looking at the disk failed")
