import os

import pytest

pytestmark = pytest.mark.device

SEEDS = range(int(os.environ.get("SIMULATION_SEEDS", "2")))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("trouble", ["conflicts", "restores"])
def test_three_devices_converge_and_lose_nothing(run_client, trouble, seed):
    run_client("simulation.js", trouble, seed)


def test_a_sync_survives_a_crash_at_each_of_its_steps(run_client):
    run_client("every-crash.js")
