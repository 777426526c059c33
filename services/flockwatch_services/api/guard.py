"""Keeps other web pages out of an API that has no login."""

import ipaddress
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send


class SameSiteOnly:
    """Refuses a foreign Origin, and a Host that a page could point at this machine by DNS."""

    def __init__(self, app: ASGIApp, names: frozenset[str]) -> None:
        self._app = app
        self._names = names | {"localhost"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(Headers(scope=scope))
        app = JSONResponse({"detail": refusal}, 403) if refusal else self._app
        await app(scope, receive, send)

    def _refusal(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", "localhost"), headers.get("origin")
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if name not in self._names:
                ipaddress.ip_address(name)
            same_site = origin is None or urlsplit(origin).netloc == host
        except ValueError:
            return "this host name is not allowed: add it to FLOCKWATCH_HOST_NAMES"
        return None if same_site else "requests from other web pages are refused"
