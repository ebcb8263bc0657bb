"""Measures every request's body before Django sees it."""

import json
from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_MEGABYTE = 1024 * 1024
_BLOCK_BYTES = 64 * 1024
_METHODS_WITH_BODIES = {"PATCH", "POST", "PUT"}


class MeasuredBodies:
    """Refuses a body that is too large, and gives a length to one that came in chunks.

    Django reads only as far as Content-Length, so it would take a chunked upload for an empty one.
    """

    def __init__(self, application: WSGIApplication, *, max_bytes: int) -> None:
        self._application = application
        self._max_bytes = max_bytes

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not _has_unmeasured_body(environ):
            return self._answer(environ, start_response)
        with SpooledTemporaryFile(max_size=_MEGABYTE) as body:
            while body.tell() <= self._max_bytes and (
                block := environ["wsgi.input"].read(_BLOCK_BYTES)
            ):
                body.write(block)
            measured = environ | {"CONTENT_LENGTH": str(body.tell()), "wsgi.input": body}
            body.seek(0)
            return self._answer(measured, start_response)

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        length = environ.get("CONTENT_LENGTH", "")
        if not length.isdecimal() or int(length) <= self._max_bytes:
            return self._application(environ, start_response)
        detail = (
            f"This is too large to send at once. The limit is {self._max_bytes // _MEGABYTE} MB."
        )
        headers = [("Content-Type", "application/json"), ("Connection", "close")]
        start_response("413 Content Too Large", headers)
        return [json.dumps({"detail": detail}).encode()]


def _has_unmeasured_body(environ: WSGIEnvironment) -> bool:
    """Reading to the end is safe only where the server promises that there is an end."""
    return (
        environ["REQUEST_METHOD"] in _METHODS_WITH_BODIES
        and not environ.get("CONTENT_LENGTH")
        and bool(environ.get("wsgi.input_terminated"))
    )
