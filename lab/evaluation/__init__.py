"""Commands that measure the outfit engine. Each runs as `python -m lab.evaluation.NAME`."""
