import shlex
from contextlib import ExitStack
from operator import itemgetter

import pytest
from msgspec import to_builtins

from sawbones import Campaign, Refusal
from sawbones.games import asmythe, casus_mus, ladder
from sawbones.playing.examples import perform
from sawbones.playing.screen import Screen


class Table:
    """A campaign in memory at which every die is typed, so that a stray roll fails the test."""

    def __init__(self, game, rules):
        self.campaign = Campaign.new(game, rules=rules)
        self.questions = []
        self.report = None

    def do(self, action, *dice, yes=False, choice=0):
        """Play an action. Returns the first character as they are afterwards."""

        def answer(prompt):
            assert prompt.kind != "roll", f"A roll that the test did not expect: {prompt.text}"
            self.questions.append(prompt)
            return "no" if prompt.kind == "confirm" else str(choice)

        self.report = self.campaign.do(action, dice=dice, yes=yes, ask=answer, real_dice=True)
        return self.first

    def refused(self, action, *dice):
        """The action must be refused and change nothing. Returns the reason."""
        before = self.campaign.overview()
        with pytest.raises(Refusal) as refusal:
            self.do(action, *dice)
        assert self.campaign.overview() == before
        return str(refusal.value)

    def skill(self, name, *dice, **how):
        self.do(casus_mus.Skill("Roo", name, roll=bool(dice), **how), *dice)
        return self.report.result

    def __getitem__(self, name):
        return self.campaign.status(name)

    @property
    def first(self):
        return self.campaign.overview().characters[0]

    @property
    def story(self):
        return "\n".join(line.text for line in self.report.entry.lines)


@pytest.fixture
def seat():
    tables = []

    def seat(game, add, rules):
        tables.append(Table(game, rules))
        tables[-1].do(add)
        return tables[-1]

    yield seat
    for table in tables:
        table.campaign.close()


@pytest.fixture
def ana(seat):
    """Ana, on the ladder. Keywords are house rules."""
    return lambda **rules: seat("ladder", ladder.Add("Ana"), rules)


@pytest.fixture
def kit(seat):
    """Kit, in Asmythe, with tenacity 3. Keywords are house rules."""

    def kit(sheet=None, **rules):
        sheet = asmythe.Sheet(**{"tenacity": 3} | (sheet or {}))
        return seat("asmythe", asmythe.Add("Kit", sheet=sheet), rules)

    return kit


@pytest.fixture
def roo(seat):
    """Roo, in Casus Mus. Keywords are house rules.

    CON 13 and SIZ 8 give 11 HP, a Major Wound at 6, Endurance 26, Healing Rate 3 and 7 rounds
    to faint. Every other characteristic is 10, which gives 2 Luck Points.
    """

    def roo(sheet=None, **rules):
        sheet = casus_mus.Sheet(**{"CON": 13, "SIZ": 8} | (sheet or {}))
        return seat("casus-mus", casus_mus.Add("Roo", sheet=sheet), rules)

    return roo


class Typist:
    """A campaign in memory, played by typed lines. A roll that is not typed fails the test."""

    def __init__(self, game, table, rules):
        table = table.encode() if isinstance(table, str) else table
        self.screen = Screen.of(Campaign.new(game, rules=rules, table=table))

    def __call__(self, lines, **expected):
        """Play lines that `;` parts. Fields of the first character must then be as `expected`."""

        def answer(prompt):
            assert prompt.kind == "choice", f"The test did not expect: {prompt.text}"
            return "0"

        for line in map(shlex.split, lines.split(";")):
            real = [] if line[0] in ("undo", "redo") else ["--real-dice"]
            self.report = perform(self.screen, line + real, answer)
        assert {key: self.first[key] for key in expected} == expected
        return self

    def refused(self, line):
        before = self.screen.overview()
        with pytest.raises(Refusal) as refusal:
            self(line)
        assert self.screen.overview() == before
        return str(refusal.value)

    def each(self, field):
        return [each[field] for each in to_builtins(self.screen.overview().characters)]

    def items(self, name, *fields):
        """Those fields of each item in one of the first character's lists."""
        return [itemgetter(*fields)(item) for item in self.first[name]]

    @property
    def first(self):
        return to_builtins(self.screen.overview().characters[0])

    @property
    def clock(self):
        return self.screen.overview().clock

    @property
    def story(self):
        return "\n".join(line.text for line in self.report.entry.lines)


@pytest.fixture
def start():
    """Start a game that ships as a file, and play some lines. Keywords are house rules."""
    with ExitStack() as stack:

        def start(game, lines, table=None, **rules):
            typist = Typist(game, table, rules)
            stack.enter_context(typist.screen)
            return typist(lines)

        yield start
