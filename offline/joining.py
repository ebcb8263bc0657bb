"""Joins a page's modules into one script, and its styles into one sheet.

Each file costs a slow phone a trip through the service worker, and Today has some ninety.
"""

import json
import posixpath
import re
from collections.abc import Callable, Iterable
from graphlib import TopologicalSorter

Read = Callable[[str], str]

# The formatter starts each of these statements on a line of its own, and uses double quotes.
# Collecting the static files drops the space from `import "./forms.js";`.
_LINK = re.compile(r'^(import|export) ?(?:\{([^}]*)\} from )?"(\.{1,2}/[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) ([\w$]+))", re.MULTILINE)
_UNJOINABLE = re.compile(r"^(?:import|export|await)\b.*|^[^*/\n]*\bimport[.(].*", re.MULTILINE)
_RENAMING = re.compile(r"\s+as\s+")
_IN_STYLE = re.compile(r'(?<=url\(")[^":#?]+(?=["#?])')


class UnjoinableError(ValueError):
    """A module says something that only a module can."""


def join_modules(urls: Iterable[str], read: Read) -> str:
    """A plain script that runs them in the browser's own order, each in its own scope.

    `joinedModules` holds what each exports, by its address.
    """
    bodies: dict[str, str] = {}
    imports: dict[str, list[str]] = {}

    def add(url: str) -> None:
        if url not in imports:
            source = read(url)
            imports[url] = [locate(url, link[3]) for link in _LINK.finditer(source)]
            for each in imports[url]:
                add(each)
            bodies[url] = _wrap(url, source)

    for url in urls:
        add(url)
    # Raises CycleError, which names the modules that import each other.
    TopologicalSorter(imports).prepare()
    return '"use strict";\nconst joinedModules = {};\n' + "".join(bodies.values())


def join_styles(urls: Iterable[str], read: Read) -> str:
    def anchor(url: str) -> str:
        return _IN_STYLE.sub(lambda named: locate(url, named[0]), read(url))

    return "\n".join(map(anchor, urls))


def locate(url: str, named: str) -> str:
    """The address of a file that the one at `url` names."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(url), named))


def _wrap(url: str, source: str) -> str:
    taken, given = [], _EXPORT.findall(source)
    for word, listed, path in _LINK.findall(source):
        other = _name(locate(url, path))
        names = [_RENAMING.split(each.strip()) for each in listed.split(",") if each.strip()]
        if word == "export":
            given += [f"{each[-1]}: {other}.{each[0]}" for each in names]
        else:
            taken += [f"const {each[-1]} = {other}.{each[0]};" for each in names]
    body = _EXPORT.sub("", _LINK.sub("", source))
    if found := _UNJOINABLE.search(body):
        raise UnjoinableError(f"{url} cannot be joined to other modules, because of: {found[0]}")
    lines = [f"{_name(url)} = (() => {{", *taken, body, f"return {{ {', '.join(given)} }};"]
    return "\n".join([*lines, "})();\n"])


def _name(url: str) -> str:
    return f"joinedModules[{json.dumps(url)}]"
