"""The export as an HTTP answer, for the page and the API alike."""

from itertools import chain

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from accounts.models import Closet
from transfer.archive.exporting import name_archive, stream_archive


def send_archive(*, closet: Closet, with_secrets: bool = True) -> StreamingHttpResponse:
    """Raises `Unavailable` if the picture store is down, while there is still time to say so."""
    blocks = stream_archive(closet=closet, with_secrets=with_secrets)
    headers = {
        "Content-Disposition": content_disposition_header(True, name_archive(closet)),
        "Cache-Control": "private, no-store",
        # Or nginx would gather the whole of it before sending any.
        "X-Accel-Buffering": "no",
    }
    content = chain([next(blocks)], blocks)
    return StreamingHttpResponse(content, content_type="application/zip", headers=headers)
