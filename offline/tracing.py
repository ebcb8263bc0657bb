"""Turns a pure function into a decision table, by calling it with stand-ins."""

import inspect
import operator
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from styling.engine.verdict import Phrase, Quoted, Rule, Verdict

# Private-use characters, which mark where a stand-in was written into a string.
_OPEN, _CLOSE = "\ue000", "\ue001"
_MARKED = re.compile(f"{_OPEN}(.*?){_CLOSE}")


class Unknown:
    """A value that the device will read from `path`."""

    def __init__(self, path: str) -> None:
        self.path = path

    def __str__(self) -> str:
        return f"{_OPEN}{self.path}{_CLOSE}"


class Nodes:
    """The nodes that all the tables share. Equal branches are stored once."""

    def __init__(self) -> None:
        self.rows: list[tuple[Any, ...]] = []
        self.cited: dict[str, Rule] = {}
        self._indexes: dict[str, int] = {}

    def add(self, *row: Any) -> int:
        index = self._indexes.setdefault(repr(row), len(self.rows))
        if index == len(self.rows):
            self.rows.append(row)
        return index

    def add_result(self, result: object) -> int:
        """What a function returned, in which stand-ins may still have a part."""
        if isinstance(result, Unknown):
            return self.add("read", result.path)
        if isinstance(result, Verdict):
            self.cited[result.rule.id] = result.rule
        if isinstance(result, Verdict | Phrase):
            return self.add_result(result._asdict())
        if isinstance(result, Quoted):
            return self.add("quoted", self.add_result(str(result)))
        if isinstance(result, str) and _OPEN in result:
            return self.add("text", list(self._add_parts(result)))
        if isinstance(result, Mapping):
            named = {name: self.add_result(each) for name, each in result.items()}
            if self._are_fixed(list(named.values())):
                return self.add("value", {name: self.rows[at][1] for name, at in named.items()})
            return self.add("record", named)
        if isinstance(result, list | tuple):
            parts = [self.add_result(each) for each in result]
            if self._are_fixed(parts):
                return self.add("value", [self.rows[at][1] for at in parts])
            return self.add("list", parts)
        return self.add("value", write_plainly(result))

    def _add_parts(self, text: str) -> Iterator[int]:
        for index, part in enumerate(_MARKED.split(text)):
            if part:
                yield self.add("read" if index % 2 else "value", part)

    def _are_fixed(self, indexes: Sequence[int]) -> bool:
        return all(self.rows[index][0] == "value" for index in indexes)


def write_plainly(value: object) -> Any:
    """As JSON holds it, and the same in every process."""
    match value:
        case Enum():
            return value.value
        case None | str() | int() | float():
            return value
        case Rule():
            return value.id
        case re.Pattern():
            return value.pattern
        case Verdict() | Phrase():
            return write_plainly(value._asdict())
        case Mapping():
            return {write_plainly(key): write_plainly(each) for key, each in value.items()}
        case set() | frozenset():
            return sorted(map(write_plainly, value))
        case list() | tuple():
            return [write_plainly(each) for each in value]
        case _ if is_dataclass(value):
            return {each.name: write_plainly(getattr(value, each.name)) for each in fields(value)}
    raise TypeError(f"A table cannot hold a {type(value).__name__}.")


# Stands for every text that no rule can name, such as a kind of the person's own.
OTHER = "\0other"
# Far above the largest table today. A rule that reaches it looks at too much at once.
MOST_RUNS = 500_000

# Makes a question's node from the node that each of its answers leads to.
_Join = Callable[[Sequence[int]], int]


class UntraceableError(Exception):
    """A function does something with its arguments that no table can stand for."""


class Inquiry:
    """One run. It gives the answers in `script`, and after those the first that it can."""

    def __init__(self, nodes: Nodes, script: Sequence[int], ends: dict[object, set[int]]) -> None:
        self.answers = list(script)
        self.questions: list[tuple[int, _Join]] = []
        self._nodes = nodes
        self._ends = ends
        self._known: dict[object, Any] = {}

    def test(self, test: str, path: str, operand: object = None) -> bool:
        key = (test, path, self._nodes.add_result(operand))
        if key not in self._known:
            self._known[key] = not self._ask(2, partial(self._join_test, key))
        return bool(self._known[key])

    def sift(self, path: str, values: Sequence[Any], by: Callable[[Any], Any]) -> Any:
        """`by(value)`, learning no more of the value than that takes."""
        groups: dict[Any, list[Any]] = {}
        for value in self._known.get(path, values):
            groups.setdefault(by(value), []).append(value)
        outcomes = list(groups)
        if len(groups) > 1:
            answer = self._ask(len(groups), partial(self._join_cases, path, [*groups.values()]))
            self._known[path] = groups[outcomes[answer]]
            return outcomes[answer]
        return outcomes[0]

    def settle(self, path: str, values: Sequence[Any]) -> Any:
        """The value itself."""
        if len(left := self._known.get(path, values)) == 1:
            return left[0]
        answer = self._ask(len(left), lambda to: self._join_cases(path, [[e] for e in left], to))
        self._known[path] = [left[answer]]
        return left[answer]

    def recall(self, path: str, make: Callable[[], Any]) -> Any:
        """The stand-in for a path, made once in a run."""
        if (key := ("stand-in", path)) not in self._known:
            self._known[key] = make()
        return self._known[key]

    @contextmanager
    def visit(self, path: str, *, entry: str, backwards: bool) -> Iterator[bool]:
        """Whether a loop runs its body. One pass stands for all, so none may affect the next."""
        loop, known = tuple(self.answers[: len(self.questions)]), dict(self._known)

        def join_loop(nodes: Sequence[int]) -> int:
            after, body = nodes
            if self._ends.pop(loop, set()) - {after}:
                raise UntraceableError(f"Its loop over {path} must return as soon as it knows.")
            return self._nodes.add("each", path, entry, backwards, body, after)

        def join_pass(nodes: Sequence[int]) -> int:
            self._ends.setdefault(loop, set()).update(nodes)
            return self._nodes.add("next")

        yield (has_entry := bool(self._ask(2, join_loop)))
        if has_entry:
            self._ask(1, join_pass)
            self._known = known

    def _ask(self, ways: int, join: _Join) -> int:
        if len(self.answers) == len(self.questions):
            self.answers.append(0)
        self.questions.append((ways, join))
        return self.answers[len(self.questions) - 1]

    def _join_test(self, key: tuple[str, str, int], nodes: Sequence[int]) -> int:
        yes, no = nodes
        return yes if yes == no else self._nodes.add("test", *key, yes, no)

    def _join_cases(self, path: str, groups: list[list[Any]], nodes: Sequence[int]) -> int:
        cases: dict[int, list[Any]] = {}
        for node, values in zip(nodes, groups, strict=True):
            cases.setdefault(node, []).extend(values)
        otherwise = max(cases, key=lambda node: (OTHER in cases[node], len(cases[node])))
        listed = [(write_plainly(each), node) for node, each in cases.items() if node != otherwise]
        return self._nodes.add("case", path, listed, otherwise) if listed else otherwise


def explore(run: Callable[[Inquiry], object], nodes: Nodes) -> int:
    """The node that the table of `run` starts at."""
    ends: dict[object, set[int]] = {}
    allowance = iter(range(MOST_RUNS))

    def follow(script: list[int]) -> int:
        if next(allowance, None) is None:
            raise UntraceableError("It has too many cases. Move a part into a property of Piece.")
        inquiry = Inquiry(nodes, script, ends)
        try:
            node = nodes.add_result(run(inquiry))
        except LookupError:
            # Such as the gap for a slot that is never needed. The server would fail here too.
            node = nodes.add("fail")
        for depth in reversed(range(len(script), len(inquiry.questions))):
            ways, join = inquiry.questions[depth]
            others = [follow([*inquiry.answers[:depth], answer]) for answer in range(1, ways)]
            node = join([node, *others])
        return node

    return follow([])


class Open(Unknown):
    """Any text or number. It can be compared, and passed on to a message."""

    def __init__(self, path: str, inquiry: Inquiry) -> None:
        super().__init__(path)
        self._inquiry = inquiry

    def __bool__(self) -> bool:
        return self._inquiry.test("filled", self.path)

    def __eq__(self, other: object) -> bool:
        return self._inquiry.test("equals", self.path, other)

    def __lt__(self, other: object) -> bool:
        return self._inquiry.test("below", self.path, other)

    def __gt__(self, other: object) -> bool:
        return self._inquiry.test("above", self.path, other)

    def __ge__(self, other: object) -> bool:
        return not self < other

    def __le__(self, other: object) -> bool:
        return not self > other

    def __hash__(self) -> int:
        raise UntraceableError(f"{self.path} could be anything, so compare it with ==.")


class Closed(Open):
    """One of a few values. A comparison narrows them, and any other use tries each in turn."""

    def __init__(self, path: str, inquiry: Inquiry, values: Sequence[Any]) -> None:
        super().__init__(path, inquiry)
        self._values = values

    def __bool__(self) -> bool:
        return bool(self._inquiry.sift(self.path, self._values, bool))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Unknown) or (self._values[-1] is OTHER and other not in self._values):
            return super().__eq__(other)
        return self._compare(operator.eq, other)

    def __lt__(self, other: object) -> bool:
        return self._compare(operator.lt, other)

    def __gt__(self, other: object) -> bool:
        return self._compare(operator.gt, other)

    def __hash__(self) -> int:
        return hash(self.settle())

    def __index__(self) -> int:
        return operator.index(self.settle())

    def __getattr__(self, name: str) -> Any:
        if (value := self.settle()) is OTHER:
            raise UntraceableError(f"{self.path} could be any text, so it has no {name}.")
        return getattr(value, name)

    def settle(self) -> Any:
        return self._inquiry.settle(self.path, self._values)

    def _compare(self, compare: Callable[[Any, Any], bool], other: object) -> bool:
        known = other.settle() if isinstance(other, Closed) else other
        return bool(self._inquiry.sift(self.path, self._values, lambda one: compare(one, known)))


class Members(Open):
    """A set, a tuple, or the keys of a mapping."""

    def __init__(self, path: str, inquiry: Inquiry, make_entry: Callable[[str], Any]) -> None:
        super().__init__(path, inquiry)
        self._make_entry = make_entry

    def __contains__(self, value: object) -> bool:
        return self._inquiry.test("has", self.path, value)

    def isdisjoint(self, values: Collection[str]) -> bool:
        return not self._inquiry.test("meets", self.path, sorted(values))

    def __and__(self, values: Collection[str]) -> bool:
        """Of what two sets share, only whether it is anything can be asked."""
        return not self.isdisjoint(values)

    def __ge__(self, other: object) -> bool:
        if not isinstance(other, set | frozenset):
            return self < other
        return all(each in self for each in sorted(other))

    def __lt__(self, other: object) -> bool:
        raise UntraceableError(f"{self.path} can be asked only whether it holds all of a set.")

    __gt__ = __lt__

    def __iter__(self) -> Iterator[Any]:
        return self._visit(backwards=False)

    def __reversed__(self) -> Iterator[Any]:
        return self._visit(backwards=True)

    def _visit(self, *, backwards: bool) -> Iterator[Any]:
        entry = f"one_of_{self.path.rpartition('.')[2]}"
        with self._inquiry.visit(self.path, entry=entry, backwards=backwards) as has_entry:
            if has_entry:
                yield self._make_entry(entry)


Attribute = tuple[type, str]
_read_hints = cache(get_type_hints)


class Tracer:
    """Its arguments are what type hints leave unsaid.

    `values` lists what an attribute can be, or the keys of a mapping. A list that ends in `OTHER`
    is not complete. The properties of `derived` classes get tables of their own, which the device
    applies once to each object, so a rule that reads one does not multiply its cases.
    """

    def __init__(
        self, *, values: Mapping[Attribute, Sequence[Any]], derived: Collection[type]
    ) -> None:
        self.nodes = Nodes()
        self.starts: dict[str, int] = {}
        self.derived: dict[type, list[str]] = {}
        self._values = dict(values)
        for owner in derived:
            self.derived[owner] = []
            for name, member in vars(owner).items():
                if isinstance(member, property) and member.fget:
                    self._derive(owner, name, member.fget)

    def trace(
        self, name: str, function: Callable[..., Any], takes: Mapping[str, Any] | None = None
    ) -> int:
        """With `takes`, the arguments go by position, whatever the function calls them."""
        hints = {key: hint for key, hint in _read_hints(function).items() if key != "return"}

        def run(inquiry: Inquiry) -> object:
            given = {key: self.stand_in(key, h, inquiry) for key, h in (takes or hints).items()}
            result = function(*given.values()) if takes else function(**given)
            return list(result) if isinstance(result, Iterator) else result

        try:
            self.starts[name] = explore(run, self.nodes)
        except (UntraceableError, TypeError, AttributeError) as error:
            raise UntraceableError(f"{name} cannot be made into a table. {error}") from error
        return self.starts[name]

    def stand_in(self, path: str, hint: Any, inquiry: Inquiry, values: Sequence[Any] = ()) -> Any:
        if isinstance(hint, UnionType):
            if NoneType in get_args(hint) and inquiry.test("equals", path, None):
                return None
            hint, *others = (each for each in get_args(hint) if each is not NoneType)
            hint = str if others else hint
        origin = get_origin(hint)
        if origin is Mapping and values:
            return {key: Open(f"{path}.{key}", inquiry) for key in values}
        if origin:
            entry = get_args(hint)[0]
            return Members(path, inquiry, lambda at: self.stand_in(at, entry, inquiry, values))
        if hint is bool:
            return inquiry.test("filled", path)
        if issubclass(hint, Enum):
            return Closed(path, inquiry, list(hint))
        if values:
            closed = Closed(path, inquiry, values)
            return closed if values[-1] is OTHER else closed.settle()
        is_record = is_dataclass(hint) or issubclass(hint, tuple)
        return _Record(path, inquiry, hint, self) if is_record else Open(path, inquiry)

    def read(self, record: "_Record", name: str, *, owner: type, inquiry: Inquiry) -> Any:
        path, values = f"{record.path}.{name}", self._values.get((owner, name), ())
        if hint := _read_hints(owner).get(name):
            return self.stand_in(path, hint, inquiry, values)
        member = inspect.getattr_static(owner, name)
        if isinstance(member, property) and member.fget:
            if name not in self.derived.get(owner, ()):
                return member.fget(record)
            return self.stand_in(path, _read_hints(member.fget)["return"], inquiry, values)

        def call(*arguments: Unknown) -> Any:
            called = f"{path}({','.join(each.path for each in arguments)})"
            return self.stand_in(called, _read_hints(member)["return"], inquiry)

        return call

    def _derive(self, owner: type, name: str, getter: Callable[..., Any]) -> None:
        start = self.trace(f"{owner.__name__}.{name}", getter, {"self": owner})
        self.derived[owner].append(name)
        ends = [self.nodes.rows[index] for index in sorted(set(self._list_ends(start)))]
        if all(row[0] == "value" for row in ends):
            self._values[owner, name] = [row[1] for row in ends if row[1] is not None]

    def _list_ends(self, index: int) -> Iterator[int]:
        match self.nodes.rows[index]:
            case ("case", _, cases, otherwise):
                branches = [otherwise, *(node for _, node in cases)]
            case ("test", *_, yes, no):
                branches = [yes, no]
            case _:
                yield index
                return
        for branch in branches:
            yield from self._list_ends(branch)


class _Record(Open):
    """A piece, a day or the like. Calling one of its methods asks the device's own."""

    def __init__(self, path: str, inquiry: Inquiry, owner: type, tracer: Tracer) -> None:
        super().__init__(path, inquiry)
        self._owner = owner
        self._tracer = tracer

    def __bool__(self) -> bool:
        return True

    def __getattr__(self, name: str) -> Any:
        read = partial(self._tracer.read, self, name, owner=self._owner, inquiry=self._inquiry)
        return self._inquiry.recall(f"{self.path}.{name}", read)
