"""A stand-in for an OpenAI-compatible server, on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def completion(content, finish_reason="stop", **message):
    return {"choices": [{"message": {"content": content, **message}, "finish_reason": finish_reason}]}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append({"path": self.path, "key": self.headers["Authorization"], **body})
        server.asked.set()
        if server.reply is None:
            self.rfile.read()  # until the client hangs up
            return server.abandoned.set()
        reply = completion(server.reply) if isinstance(server.reply, str) else server.reply
        data = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(server.status)
        for name, value in ({"Content-Length": len(data)} | server.headers).items():
            self.send_header(name, value)
        self.end_headers()
        return self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def endpoint():
    """Its `reply` is a completion's text, a JSON value, raw bytes, or None to keep the client waiting."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.reply, server.status, server.headers, server.requests = "", 200, {}, []
    server.asked, server.abandoned = threading.Event(), threading.Event()
    server.url = f"http://127.0.0.1:{server.server_port}/v1"
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()
