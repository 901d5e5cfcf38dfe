"""A stand-in for the model hub on loopback, which serves the real English model's files."""

import hashlib
import os
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from gistline.faithfulness.model import catalog


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        path = self.server.folder / self.path.rpartition("/")[2]
        if self.server.is_refusing or not path.is_file():
            return self.send_error(403)
        self.send_response(200)
        self.send_header("X-Repo-Commit", catalog.ENGLISH.revision)
        self.send_header("ETag", hashlib.sha1(path.name.encode()).hexdigest())
        self.send_header("Content-Length", str(path.stat().st_size))
        self.end_headers()
        return path

    def do_GET(self):
        if path := self.do_HEAD():
            self.server.downloads.append(path.name)
            with path.open("rb") as file:
                self.connection.sendfile(file)

    def log_message(self, *_):
        pass


@contextmanager
def hub(scratch):
    """Yields the server, whose `environment` points a process at it and at empty caches."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.folder, server.downloads, server.is_refusing = catalog.fetch(catalog.ENGLISH), [], False
    server.environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")} | {
        "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
        "HF_HOME": str(scratch / "hub"),
        "GISTLINE_CACHE": str(scratch / "compiled"),
    }
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()
