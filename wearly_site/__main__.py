"""`python -m wearly_site` is the `wearly` command."""

from wearly_site.cli import main

main()
