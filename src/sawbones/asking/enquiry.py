"""Odds questions with their options, as the command line and the API both put them."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, get_args

from msgspec import Struct, field

from sawbones.asking.cases import house_rules, question_of
from sawbones.asking.questions import compare, odds
from sawbones.asking.sweeps import swept
from sawbones.catalog.games import AnyGame, find_game
from sawbones.display.figures import offers
from sawbones.engine.budget import Progress
from sawbones.inputs.fields import about
from sawbones.probability.answer import Answer, Comparison, Part
from sawbones.words import fold

Settings = dict[str, Any]
Simulate = Annotated[int | None, about("Simulate this many lives instead.")]
Seed = Annotated[int | None, about("Makes a simulation repeat.")]
Parts = Annotated[
    tuple[str, ...], about(f"Work out only these parts: {', '.join(get_args(Part))}.")
]
Rules = Annotated[Settings, about("House rules (see sawbones rules), or cells of a table.")]


class OwnGame(Struct, frozen=True, forbid_unknown_fields=True):
    """A designer's own rules. Give a text, a campaign or a game, and any table to bring to it."""

    text: Annotated[str, about("A recovery table or a game file.")] = ""
    campaign: Annotated[str, about("A campaign, for its tables and house rules.")] = ""
    game: Annotated[str, about("A game's id.")] = ""
    table: Annotated[str, about("A roll table's text, for a game that takes one.")] = ""
    which: Annotated[str, about("Its number or title, if the text has several.")] = ""


# Not an `Input`, which would make text of values that are the game's to read.
class Enquiry(Struct, frozen=True, forbid_unknown_fields=True):
    """A game's odds question. /api/games lists its fields and its house rules."""

    question: Settings = field(default_factory=dict)
    rules: Rules = field(default_factory=dict)
    sweep: Annotated[
        dict[str, str],
        about("Vary up to two inputs, house rules or cells: 6..18, 6..18 by 3, 0.1..0.9 or a,b."),
    ] = field(default_factory=dict)
    variants: Annotated[
        tuple[Settings, ...], about("Variants to set side by side. One may change game or play.")
    ] = ()
    detail: Annotated[bool, about("Give a comparison every figure.")] = False
    simulate: Simulate = None
    seed: Seed = None
    only: Parts = ()
    games: Annotated[
        dict[str, OwnGame], about("Own rules, each under a label that game can then name.")
    ] = field(default_factory=dict)
    game: Annotated[str, about("The label of what is asked about, if not the route's game.")] = ""

    def others(self, find: Callable[[str], AnyGame] = find_game) -> dict[str, AnyGame]:
        """The games that its sweeps and variants name, as `find` gives them."""
        names = [n for key, text in self.sweep.items() if _is_game(key) for n in swept(text)]
        names += [n for each in self.variants for key, n in each.items() if _is_game(key) and n]
        return {name: find(name) for name in dict.fromkeys(map(str, names))}

    def answer(
        self,
        game: AnyGame,
        others: Mapping[str, AnyGame],
        figure: str = "",
        progress: Progress | None = None,
    ) -> Answer | Comparison:
        """One answer if the question is whole and nothing is varied, and otherwise a comparison.

        That has its costlier figures if `figure`, which is to be charted, is not among the rest.
        """
        how: Settings = {"rules": self.rules, "simulate": self.simulate, "seed": self.seed}
        how |= {"only": self.only or None, "progress": progress}
        if not self.sweep and not self.variants:
            rules, _ = house_rules(game.rules(), self.rules)
            if not question_of(game, self.question).overview(rules):
                return odds(game, self.question, **how)
        how["sweep"] = {
            key: [others[str(name)] for name in swept(text)] if _is_game(key) else text
            for key, text in self.sweep.items()
        }
        how["variants"] = [
            {key: others[str(v)] if _is_game(key) and v else v for key, v in each.items()}
            for each in self.variants
        ]
        found = compare(game, self.question, detail=self.detail, **how)
        if figure and not self.detail and not offers(found, labels_of(game, others), figure):
            return compare(game, self.question, detail=True, **how)
        return found


class Foretelling(Struct, frozen=True, forbid_unknown_fields=True):
    """A forecast's options."""

    play: Annotated[tuple[str, ...], about("Commands to play from here, without the name.")] = ()
    measure: Annotated[tuple[str, ...], about("Numbers of the status to give at the end.")] = ()
    rules: Rules = field(default_factory=dict)
    only: Parts = ()
    simulate: Simulate = None
    seed: Seed = None


def labels_of(game: AnyGame, others: Mapping[str, AnyGame]) -> dict[str, str]:
    return {key: text for each in (*others.values(), game) for key, text in each.labels.items()}


def _is_game(key: str) -> bool:
    return fold(key) == "game"
