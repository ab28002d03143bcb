"""From a link as people paste it to the address of a file, and which hosts may be asked for it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import SplitResult, parse_qsl, quote, urlencode, urlsplit

from cutsheet.core.diagnostics import Pos, error, quoted
from cutsheet.tables.data import DataKeys

FORMATS = {".xlsx": "xlsx", ".ods": "ods", ".csv": "csv", ".tsv": "tsv"}

_SHEETS_HOST = "docs.google.com"
_CONTENT_HOST = re.compile(r"doc-[a-z0-9-]+-(?:sheets|docs)\.googleusercontent\.com")  # where an export redirects to
_SHEET_PATH = re.compile(r"(?:/a/[^/]+)?(?:/u/\d+)?/spreadsheets(?:/u/\d+)?/d/(?P<published>e/)?(?P<key>[\w-]+)(/.*)?")
_COPY_LINK = "open the sheet in your browser, and copy the link from the address bar"


@dataclass(frozen=True, slots=True)
class LinkedFile:
    path: Path
    url: str  # the address that is fetched
    pos: Pos  # where its link is written
    components: dict[str, DataKeys] = field(default_factory=dict)  # those that read it, each with its `data`


def split_link(link: str) -> SplitResult:
    text = link.strip().strip("<>\"'")
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        host, _ = (parts.hostname or "").encode("idna").decode(), parts.port  # both raise if they are malformed
    except ValueError:
        raise error(f"{quoted(link, 120)} is not a link", remedy=_COPY_LINK) from None
    named = "://" in text or "." in host
    if parts.scheme not in ("http", "https") or not named or not re.fullmatch(r"[\w.:-]+", host):
        raise error(f"{quoted(link, 120)} is not a link to the web", remedy=_COPY_LINK)
    if parts.username is not None:
        raise error("this link holds a user's name, and `pull` does not sign in", remedy=_COPY_LINK)
    path, query = (quote(part, "/%=&?:@!$'()*+,;~", errors="replace") for part in (parts.path, parts.query))
    return parts._replace(path=path, query=query)


def is_sheet(link: str) -> bool:
    """Whether it is the link of a sheet that can be had in any format, and not that of one file."""
    return bool(_SHEET_PATH.fullmatch(split_link(link).path))


def file_address(link: str, suffix: str) -> str:
    """Where the sheet can be had as a file of that kind. A workbook has every tab, and a CSV file the link's."""
    parts = split_link(link)
    if parts.hostname == _SHEETS_HOST:
        parts = parts._replace(scheme="https")
    if not (sheet := _SHEET_PATH.fullmatch(parts.path)):
        if parts.hostname in (_SHEETS_HOST, "drive.google.com", "sheets.google.com"):
            raise error(f"{quoted(link, 120)} is not the link of a Google Sheet", remedy=_COPY_LINK)
        return parts._replace(fragment="").geturl()
    given, form = dict(parse_qsl(parts.query) + parse_qsl(parts.fragment)), FORMATS[suffix]
    if (sheet["published"] and given.get("output") == form) or "/gviz/" in parts.path:
        return parts._replace(fragment="").geturl()
    one_tab = form in ("csv", "tsv") or (sheet["published"] and given.get("single") == "true")
    kept: list[str] = ["gid", "resourcekey"] if one_tab else ["resourcekey"]
    query = {name: given[name] for name in kept if name in given}
    if sheet["published"]:
        path = f"/spreadsheets/d/e/{sheet['key']}/pub"
        query |= {"single": "true", "output": form} if "gid" in query else {"output": form}
    else:
        path, query = f"/spreadsheets/d/{sheet['key']}/export", {"format": form} | query
    return parts._replace(path=path, query=urlencode(query), fragment="").geturl()


def check_host(address: SplitResult, allowed: Iterable[str], redirected: bool = False) -> None:
    """Google's sheet hosts may be asked over HTTPS, and `allowed` hosts in any way. One with a port has only that."""
    host, port = address.hostname or "", address.port or (443 if address.scheme == "https" else 80)
    if any(_allows(entry, host, port) for entry in allowed):
        return
    if host == _SHEETS_HOST or _CONTENT_HOST.fullmatch(host):
        if (address.scheme, port) == ("https", 443):
            return
        why = "which is not Google's secure address"
    else:
        why = "which is not Google Sheets"
    message = f"the link {'is redirected' if redirected else 'leads'} to {address.scheme}://{address.netloc}, {why}"
    on_page = f"if you trust that host, stop the editor and start it again as `cutsheet edit --allow-host {host}`"
    raise error(message, remedy=f"if you trust that host, pass --allow-host {host}", on_page=on_page)


def _allows(entry: str, host: str, port: int) -> bool:
    try:
        parts = urlsplit(entry.strip() if "://" in entry else f"//{entry.strip()}")
        return entry.lower() == host or (parts.hostname == host and parts.port in (None, port))
    except ValueError:
        return False
