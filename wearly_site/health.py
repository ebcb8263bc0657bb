"""Tells a supervisor or a load balancer whether the site can serve."""

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from wardrobe.models import VocabularyRevision


@never_cache
def check_health(request: HttpRequest) -> JsonResponse:
    try:
        # The vocabulary is loaded after the last migration, so it shows that set-up finished.
        ready = VocabularyRevision.objects.exists()
    except DatabaseError:
        ready = False
    return JsonResponse({"status": "ok" if ready else "not ready"}, status=200 if ready else 503)
