"""Downloads one file. Each address on the way is checked before it is asked."""

import http.client
import re
import ssl
import time
import urllib.error
import urllib.request
from collections.abc import Sequence
from urllib.parse import SplitResult, urljoin

import truststore

from cutsheet.core.diagnostics import GameError, error
from cutsheet.core.files import MEGABYTE
from cutsheet.core.version import __version__
from cutsheet.tables.online.links import check_host, split_link

MAX_BYTES = 50 * MEGABYTE
MAX_REDIRECTS = 8
TIMEOUT = 60.0  # seconds for one file

_AGAIN = "check your connection, and try again"
_SHARE = "in Google Sheets, press Share and set General access to 'Anyone with the link', as Viewer"
_WEB_PAGE = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<!--.*?-->\s*)*<(?:!doctype|html|head|body|meta|script|\?xml)", re.I | re.S
)
_THIS_COMPUTER = re.compile(r"localhost|127(?:\.\d+){3}|::1")


def fetch(address: str, allowed_hosts: Sequence[str], timeout: float = TIMEOUT) -> bytes:
    """The whole file, or a GameError that has no place yet."""
    deadline, parts = time.monotonic() + timeout, split_link(address)
    for redirects in range(MAX_REDIRECTS + 1):
        if parts.hostname == "accounts.google.com" or parts.path.endswith("/ServiceLogin"):
            raise error("the sheet asks for a sign-in, so it is not shared", remedy=_SHARE)
        check_host(parts, allowed_hosts, redirected=redirects > 0)
        try:
            with _open(parts, deadline) as reply:
                if reply.status not in (301, 302, 303, 307, 308) or not (location := reply.getheader("Location")):
                    _check_status(reply, parts)
                    return _checked_content(_body(reply, deadline), reply.headers.get_content_type())
            parts = split_link(urljoin(parts.geturl(), location))
        except (OSError, http.client.HTTPException, ValueError) as failure:
            raise _explained(failure, parts, timeout) from None
    raise error(f"the link is redirected more than {MAX_REDIRECTS} times", remedy=f"check the link; {_SHARE}")


def _open(address: SplitResult, deadline: float) -> http.client.HTTPResponse:
    """With only these handlers, urllib follows no redirect and knows no other scheme."""
    opener = urllib.request.OpenerDirector()
    if not _THIS_COMPUTER.fullmatch(address.hostname or ""):
        opener.add_handler(urllib.request.ProxyHandler())
    if address.scheme == "https":  # with the system's certificates, which Python on macOS does not otherwise see
        opener.add_handler(urllib.request.HTTPSHandler(context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)))
    opener.add_handler(urllib.request.HTTPHandler())
    opener.add_handler(urllib.request.UnknownHandler())
    request = urllib.request.Request(address.geturl(), headers={"User-Agent": f"cutsheet/{__version__}"})
    reply: http.client.HTTPResponse = opener.open(request, timeout=_time_left(deadline))
    return reply


def _time_left(deadline: float) -> float:
    if (left := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return left


def _check_status(reply: http.client.HTTPResponse, address: SplitResult) -> None:
    status = reply.status
    if status in (200, 204):
        return
    if status in (401, 403):
        raise error(f"the sheet is not shared: {address.hostname} answered {status}", remedy=_SHARE)
    if status in (400, 404, 410):
        remedy = "check the link, and that the sheet and its tab have not been deleted"
        raise error(f"there is no sheet at this link: {address.hostname} answered {status}", remedy=remedy)
    if status == 429:
        seconds = reply.getheader("Retry-After", "")
        wait = f"{seconds} seconds" if re.fullmatch(r"[0-9]{1,5}", seconds) else "a minute"
        raise error(f"{address.hostname} has had too many requests (429)", remedy=f"wait {wait}, and try again")
    raise error(f"{address.hostname} could not give the sheet: it answered {status}", remedy="try again later")


def _body(reply: http.client.HTTPResponse, deadline: float) -> bytes:
    body = bytearray()
    while len(body) + (reply.length or 0) <= MAX_BYTES:
        if not (chunk := reply.read1(1 << 16)):
            if reply.length:
                raise http.client.IncompleteRead(b"")
            return bytes(body)
        body += chunk
        _time_left(deadline)
    remedy = "take the pictures out of the sheet, or move the rows to print into a sheet of their own"
    raise error(f"the sheet is larger than {MAX_BYTES // MEGABYTE} MB", remedy=remedy)


def _checked_content(body: bytes, content_type: str) -> bytes:
    if not body.strip():
        raise error("the reply is empty", remedy="check that the sheet has rows, and try again")
    if _WEB_PAGE.match(body[:2000]) or (content_type == "text/html" and body.lstrip().startswith(b"<")):
        raise error("the reply is a web page, such as one that asks for a sign-in, and not a sheet", remedy=_SHARE)
    if content_type == "application/json" or content_type.partition("/")[0] in ("image", "audio", "video"):
        raise error(f"the reply is {content_type}, and not a sheet", remedy="check the link")
    return body


def _explained(failure: Exception, address: SplitResult, timeout: float) -> GameError:
    cause = failure.reason if isinstance(failure, urllib.error.URLError) else failure
    if isinstance(cause, TimeoutError):
        message = f"the download from {address.hostname} timed out after {timeout:g} seconds"
        return error(message, remedy=f"{_AGAIN}; --timeout gives it longer", on_page=_AGAIN)
    if isinstance(cause, ssl.SSLCertVerificationError):
        remedy = "check this computer's date, and whether your network wants you to sign in first"
        return error(f"the certificate of {address.hostname} cannot be trusted", remedy=remedy)
    if isinstance(cause, http.client.IncompleteRead | ConnectionResetError | ssl.SSLEOFError):
        return error("the download was cut off", remedy=_AGAIN)
    why = getattr(cause, "strerror", None) or "its answer could not be read"
    return error(f"cannot reach {address.hostname}: {why}", remedy=_AGAIN)
