"""The parts of a game file that are for people: its rulebook, ready questions and examples."""

import re
from collections.abc import Collection, Iterator

from sawbones import limits
from sawbones.compiler.sections import Section, fit_to_show, one_line, typed_as
from sawbones.core.game import Example
from sawbones.core.ready import ReadyQuestion
from sawbones.core.rulebook import Clause, Rule

_CLAUSE = re.compile(r"(?:(page|parent|ours) ?(?:\(([\w-]+)\))?:)?(.*)", re.IGNORECASE)


def rulebook(section: Section, switches: Collection[str]) -> Iterator[Rule]:
    """A key is a rule's id and title. Each line is a clause, which may begin with its origin."""
    ids: set[str] = set()
    for number, key in enumerate(section.names(), 1):
        id, _, title = (heading := section.written(key)).partition(" ")
        if not (title and any(map(str.isdecimal, id))):
            id, title = f"R{number}", heading
        if id in ids or re.fullmatch(r"G\d+", id):  # Those are every game's.
            section.at(key).fault(f"There is another rule {id}.", "Give this one another number.")
        ids.add(id)
        clauses = []
        for line in filter(str.strip, (section.get(key, str) or "").split("\n")):
            found = _CLAUSE.fullmatch(one_line(line, section.at(key)))
            assert found
            origin, switch = (found[1] or "page").lower(), typed_as((found[2] or "").lower())
            if switch and switch not in switches:
                section.at(key).unknown(switch, switches, "house rule")
            clauses.append(Clause(origin, found[3].strip(), switch))  # type: ignore[arg-type]
        yield Rule(id, title, tuple(clauses))


def questions(section: Section) -> Iterator[ReadyQuestion]:
    for key, question in section.each(lambda value: "play"):
        question.need("play", '["3x hit 1d6"]')
        given, sweep = (_pairs(question.section(part)) for part in ("given", "sweep"))
        play, measure = question.texts("play"), question.texts("measure")
        swept = {name: str(value) for name, value in sweep.items()}
        yield ReadyQuestion(section.written(key), play, given, measure, swept)


def examples(section: Section) -> Iterator[Example]:
    for key in section.names():
        text = section.get(key, str) or ""
        if text.count("\n") > limits.EXAMPLE_LINES:
            message = f"An example has at most {limits.EXAMPLE_LINES} lines."
            section.at(key).fault(message, "Split it.")
        yield Example(section.written(key), fit_to_show(text, section.at(key)))


def _pairs(section: Section) -> dict[str, int | str]:
    def value(key: str) -> int | str:
        found = section.get(key, int, str, bool)
        return (
            section.number(key, 0) if type(found) is int else one_line(str(found), section.at(key))
        )

    return {section.written(key): value(key) for key in section.names()}
