"""The Markdown and the code name each other's files, and none of those names is stale."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

CHECKOUT = Path(__file__).parents[1]
FENCE = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)
CODE = re.compile(r"`([^`\n]+)`")
LINK = re.compile(r"""\]\(([^)\s]+)|(?:href|src)="([^"]+)""")
HEADING = re.compile(r"^#+ (.+)", re.MULTILINE)
CITATION = re.compile(r"(?<![\w/])docs/[\w/.-]*\w(?:#[\w-]+)?")
SOURCE_SUFFIXES = {".py", ".js", ".ts", ".html", ".css", ".toml", ".yaml", ".service", ".example"}


@cache
def list_files():
    """The project's own, without a site's data, installed packages or the tools' hidden folders."""
    tops = [top for top in CHECKOUT.glob("[!.]*") if top.name not in {"data", "node_modules"}]
    return [path for top in tops for path in (top, *top.rglob("*")) if path.is_file()]


def list_pages():
    return [path for path in list_files() if path.suffix == ".md"]


def read_prose(page):
    return FENCE.sub("", page.read_text("utf-8"))


def list_links(page):
    links = map("".join, LINK.findall(CODE.sub("", read_prose(page))))
    return [link for link in links if not urlsplit(link).scheme]


def list_anchors(page):
    """As GitHub makes them."""
    headings = HEADING.findall(read_prose(page))
    counts = Counter(re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings)
    return {f"{name}-{n}" if n else name for name, count in counts.items() for n in range(count)}


def resolves(link, *, source):
    path, _, anchor = unquote(link).partition("#")
    target = source.parent / path if path else source
    return target.exists() and (not anchor or anchor in list_anchors(target))


def test_a_link_resolves_only_to_a_file_and_a_heading_that_exist(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The site's `secret`\n```sh\n# A comment\n```\n`[code](none.md)` [out](https://a.example)"
        '[a](#the-sites-secret) [b](page.md#a-comment) ![c](gone.png) <img src="lost.png">'
    )

    verdicts = {link: resolves(link, source=page) for link in list_links(page)}

    assert verdicts == {
        "#the-sites-secret": True,
        "page.md#a-comment": False,
        "gone.png": False,
        "lost.png": False,
    }


def test_every_relative_link_and_anchor_resolves():
    links = [(page, link) for page in list_pages() for link in list_links(page)]

    assert links
    assert [(page, link) for page, link in links if not resolves(link, source=page)] == []


def test_every_page_behind_a_door_is_in_its_index():
    pages = {page for page in CHECKOUT.glob("docs/*/*.md") if page.name != "README.md"}
    listed = {
        index.parent / link.partition("#")[0]
        for index in CHECKOUT.glob("docs/*/README.md")
        for link in list_links(index)
    }

    assert pages
    assert pages - listed == set()


def test_every_page_that_the_code_cites_exists():
    sources = [path for path in list_files() if path.suffix in SOURCE_SUFFIXES]
    cited = [(path, each) for path in sources for each in CITATION.findall(path.read_text("utf-8"))]
    root = CHECKOUT / "README.md"

    assert cited
    assert [(path, each) for path, each in cited if not resolves(each, source=root)] == []


def test_every_source_path_that_the_docs_name_exists():
    """A path counts if it has no placeholder, and starts at one of the checkout's own folders."""
    folders = {path.relative_to(CHECKOUT).parts[0] for path in list_files()}
    named = [
        (page, code)
        for page in CHECKOUT.glob("docs/**/*.md")
        for code in CODE.findall(read_prose(page))
        if re.fullmatch(r"[a-z_]+/[a-z0-9_/-]+(/|\.[a-z.]+)", code)
        and code.split("/")[0] in folders
    ]

    assert named
    assert [(page, code) for page, code in named if not (CHECKOUT / code).exists()] == []
