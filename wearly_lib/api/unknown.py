"""Answers an address under the API that no route has."""

from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect, JsonResponse
from django.urls import resolve
from django.views.decorators.csrf import csrf_exempt


@csrf_exempt
def answer_unknown_route(request: HttpRequest, rest: str) -> HttpResponse:
    """Django's own redirect for a missing slash turns a POST into a GET, which seems to succeed."""
    if resolve(f"{request.path_info}/").func is not answer_unknown_route:
        target = request.get_full_path(force_append_slash=True)
        return HttpResponsePermanentRedirect(target, preserve_request=True)
    detail = "There is no such route. Ids are UUIDs, and `schema/` lists the routes."
    return JsonResponse({"detail": detail}, status=404)
