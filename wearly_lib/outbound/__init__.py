"""The one way out to the web: public addresses only, with caps on size and time."""

from wearly_lib.outbound.client import Download, fetch
from wearly_lib.outbound.errors import Failure, FetchError

__all__ = ["Download", "Failure", "FetchError", "fetch"]
