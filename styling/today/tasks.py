"""Today's background job."""

from celery import shared_task

from styling.today.services.suggestions import forget_old_suggestions

forget_old = shared_task(name="styling.tasks.forget_old_suggestions")(forget_old_suggestions)
