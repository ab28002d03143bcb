"""Keeps other sites out. Their pages can reach this server, through a host name of their own or a link to a picture."""

import hmac

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
KEY_HEADER = "X-Cutsheet-Key"

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class OwnPagesOnly:
    """Refuses a request under another host name or from another site, and gives every reply its protective headers."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        endings = (":80", "") if port == 80 else (f":{port}",)
        self._app, self._hosts = app, [name + ending for name in (LOOPBACK, "localhost") for ending in endings]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        headers = Headers(scope=scope)
        hosts = headers.getlist("Host")
        is_foreign = headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin") and scope["path"] != "/"
        if len(hosts) != 1 or hosts[0].lower() not in self._hosts or is_foreign:
            refusal = PlainTextResponse(f"This server answers only at http://{self._hosts[0]}/", 403)
            await refusal(scope, receive, send_guarded)
        else:
            await self._app(scope, receive, send_guarded)


def is_from_our_page(headers: Headers) -> bool:
    return [origin.lower() for origin in headers.getlist("Origin")] == [f"http://{headers['Host']}".lower()]


def has_key(headers: Headers, key: str) -> bool:
    return hmac.compare_digest(headers.get(KEY_HEADER, "").encode(errors="replace"), key.encode())
