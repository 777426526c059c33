"""Serves the explorer at `/`."""

from fastapi import FastAPI, Request, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from flockwatch_services.explorer.files import STATIC, content_policy

_POLICY = content_policy(**dict.fromkeys(["script", "style", "font", "img", "connect"], "'self'"))
_HEADERS = {
    "Content-Security-Policy": f"{_POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",  # so that an upgrade never mixes old and new modules
}


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_HEADERS)
        return response


def mount_explorer(app: FastAPI) -> None:
    """The page at `/` and its files under `/static`."""
    files = _Files(directory=STATIC)

    async def page(request: Request) -> Response:
        return await files.get_response("index.html", request.scope)

    app.add_route("/", page, include_in_schema=False)
    app.mount("/static", files)
