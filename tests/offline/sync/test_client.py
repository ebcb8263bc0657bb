import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.device

_STORIES = [
    (path.name, name)
    for path in sorted(Path(__file__).with_name("client").glob("*.stories.js"))
    for name in re.findall(r'^  async "(.+)"\(', path.read_text(), re.MULTILINE)
]


@pytest.mark.parametrize(("script", "story"), _STORIES, ids=[name for _, name in _STORIES])
def test_the_client(run_client, script, story):
    run_client(script, story)
