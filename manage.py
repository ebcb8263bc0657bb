#!/usr/bin/env python
"""Django's usual way in. It is the same as the `wearly` command."""

from wearly_site.cli import main

if __name__ == "__main__":
    main()
