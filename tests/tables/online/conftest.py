import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


@pytest.fixture(autouse=True)
def looked_up(monkeypatch):
    """The hosts that were looked up. Only the test's own server can be, so no test here reaches any other."""
    hosts, real = [], socket.getaddrinfo

    def guarded(host, *args, **kwargs):
        hosts.append(host)
        if host != "127.0.0.1":
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return real(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)
    monkeypatch.setattr("urllib.request.getproxies", dict)
    return hosts


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        reply = self.server.replies.get(self.path.partition("?")[0], (404, {}, b"gone"))
        if callable(reply):
            reply(self)
        else:
            self.answer(*(reply if isinstance(reply, tuple) else (200, {}, reply)))

    def answer(self, status, headers, body):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture
def server():
    """`replies` has, by path, a body, or (status, headers, body), or a function that answers."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.replies, server.asked, server.done = {}, [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.handle_error = lambda *args: None  # a client that hangs up is part of the tests
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield server
        server.done.set()
        server.shutdown()
        thread.join()
