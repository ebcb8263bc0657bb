"""The background jobs that call the language model and search the stores.

A job that finds no room is left waiting. Whichever ends next nudges it, or else the sweep does.
"""

from celery import shared_task

from styling.assistant.models import ModelCall, Scouting
from styling.assistant.services import calls, scouting


@shared_task(name=ModelCall.TASK)
def call_model(key: int) -> None:
    # A thread pool ignores Celery's time limits, so the call keeps its own deadline.
    if calls.make_call(key):
        ModelCall.sweep()
        Scouting.sweep()


@shared_task(name=Scouting.TASK)
def scout(key: int) -> None:
    if scouting.search_next_round(key):
        Scouting.sweep()


@shared_task(name="styling.tasks.forget_old_calls")
def forget_old_calls() -> None:
    scouting.forget_old_scoutings()
    calls.forget_old_calls()
