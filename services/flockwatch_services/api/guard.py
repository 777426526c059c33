"""Who may use the API, and how often."""

import ipaddress
import secrets
import time
from collections import Counter
from functools import lru_cache
from typing import Literal
from urllib.parse import urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from flockwatch.core.settings import Settings
from flockwatch.model.events.times import DAY_SECONDS
from flockwatch_services.api.refusals import refusal
from flockwatch_services.api.work import too_busy
from flockwatch_services.runtime import metrics
from flockwatch_services.runtime.health import OPEN_PATHS

SIGN_IN_PATH = "/signin"
_PRIVATE = ("/v1", "/metrics")
_WRITERS_ONLY = ("/v1/backup",)
_READING_POSTS = ("/v1/people/scores", "/v1/topics/scores")
_COOKIE_SECONDS = 30 * DAY_SECONDS  # a rough limit: a user signs in about once a month


class Guard:
    """Without tokens, it lets in those who use this machine's address. With them, their holders."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings
        names = settings.host_names.lower().replace(",", " ").split()
        self._names = frozenset(["localhost", settings.host, *names])
        self._second = 0
        self._requests: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def counting(message: Message) -> None:
            if message["type"] == "http.response.start":
                metrics.REQUESTS.labels(message["status"]).inc()
            await send(message)

        try:
            app = self._admit(Request(scope))
        except HTTPException as error:
            app = refusal(error.status_code, error.detail, error.headers)
        await app(scope, receive, counting)

    def _admit(self, request: Request) -> ASGIApp:
        path = request.scope["path"]
        if path in OPEN_PATHS:
            return self._app
        self._check_rate(request)
        _check_origin(request)
        if not self._settings.token:
            _check_host(request.headers.get("host", "localhost"), self._names)
            return self._app
        if path == SIGN_IN_PATH:
            return self._sign_in(request)
        if not path.startswith(_PRIVATE):
            return self._app  # the explorer's files and the API's description
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        token = (
            bearer if scheme.lower() == "bearer" else request.cookies.get(_cookie_name(request), "")
        )
        reads = request.method in ("GET", "HEAD") or path in _READING_POSTS
        if self._access(token) == "read" and (not reads or path in _WRITERS_ONLY):
            raise HTTPException(403, "this token may only read")
        return self._app

    def _access(self, token: str) -> Literal["read", "write"]:
        """Refuses a token that is neither of the two."""
        if _is_token(token, self._settings.token):
            return "write"
        if _is_token(token, self._settings.read_token):
            return "read"
        problem = "this token is wrong" if token else "a token is needed"
        detail = f"{problem}: `flockwatch token` prints it, and a link that signs in"
        raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})

    def _sign_in(self, request: Request) -> Response:
        """Moves the token from a link into a cookie that scripts cannot read."""
        token = request.query_params.get("token", "")
        self._access(token)
        answer = RedirectResponse("./", 303, {"Cache-Control": "no-store"})
        secure = request.url.scheme == "https"
        answer.set_cookie(
            _cookie_name(request), token, _COOKIE_SECONDS, httponly=True, secure=secure
        )
        return answer

    def _check_rate(self, request: Request) -> None:
        if (second := int(time.monotonic())) != self._second:
            self._second, self._requests = second, Counter()
        address = request.client.host if request.client else ""
        self._requests[address] += 1
        if self._requests[address] > self._settings.rate_limit:
            raise too_busy(f"more than {self._settings.rate_limit:,} requests a second")


@lru_cache(64)
def _check_host(host: str, names: frozenset[str]) -> None:
    """A web page can point a name of its own at this machine, but not an address."""
    try:
        if (name := urlsplit(f"//{host}").hostname or "") not in names:
            ipaddress.ip_address(name)
    except ValueError as error:
        detail = "this host name is not allowed: add it to FLOCKWATCH_HOST_NAMES"
        raise HTTPException(403, detail) from error


def _is_token(given: str, token: str | None) -> bool:
    return secrets.compare_digest(given.encode(), token.encode()) if token else False


def _check_origin(request: Request) -> None:
    """Another page may link to flockwatch, and do nothing else."""
    headers = request.headers
    origin = headers.get("origin")
    foreign = origin is not None and origin.partition("://")[2] != headers.get("host")
    if site := headers.get("sec-fetch-site"):  # it stays right behind a proxy that changes Host
        linked = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
        foreign = site not in ("same-origin", "none") and not linked
    if foreign:
        raise HTTPException(403, "requests from other web pages are refused")


def _cookie_name(request: Request) -> str:
    """Browsers share cookies between ports, so each port has its own name."""
    port = request.headers.get("host", "").rpartition(":")[2]
    return f"flockwatch-{port}" if port.isdecimal() else "flockwatch"
