"""Sends a job to a worker, without letting a broker that is down fail the request."""

import logging

from celery import current_app
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)


def send_job(task: str, *arguments: int, queue: str = "celery") -> bool:
    """Return whether the broker took it. The caller must be able to do without the message."""
    try:
        current_app.send_task(task, args=arguments, queue=queue)
    except (OperationalError, OSError) as error:
        logger.warning("The broker is away (%s), so %s was not sent.", error, task)
        return False
    return True
