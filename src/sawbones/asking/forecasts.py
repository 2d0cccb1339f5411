"""The odds for characters in a campaign, from where they stand."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import Struct

from sawbones.asking.cases import Case, Given, house_rules, rulings
from sawbones.asking.rows import side_by_side
from sawbones.catalog.games import AnyGame
from sawbones.core.party import Character
from sawbones.engine.budget import Progress
from sawbones.errors import NotAllowed, Refusal
from sawbones.probability.answer import CHARACTER, Answer, Comparison, Part, Variant
from sawbones.probability.lab import Lab
from sawbones.words import series

Work = Callable[[Lab], Answer]


class Forecaster(Struct, frozen=True, kw_only=True):
    game: AnyGame
    phase: str
    play: Sequence[str]
    measure: Sequence[str]
    changes: Given
    """House rules to forecast under, in place of the campaign's."""
    parts: frozenset[Part] | None
    simulate: int | None
    seed: int | None

    def forecast(
        self, characters: Sequence[Character[Any]], progress: Progress | None, group: str = ""
    ) -> Comparison:
        """A row for each thing that could be done; for a `group`, for each of its members too."""
        game = self.game
        if self.measure and not self.play:
            raise Refusal("A measure is taken after commands are played. Give --play as well.")
        rules, notes = house_rules(game.rules(), self.changes)
        rows = []
        for each in characters:
            choices, remarks = self._choices(each, rules, bool(group))
            rows += [(each, choice, work) for choice, work in choices.items()]
            notes += tuple(f"{each.name}: {text}" if group else text for text in remarks)
        works = [work for _, _, work in rows]
        answers = side_by_side(works, self.simulate, self.seed, progress, few=not group)
        variants = []
        for (character, choice, _), answer in zip(rows, answers, strict=True):
            settings = {CHARACTER: character.name} if group else {}
            if choice or not group:
                settings["choice"] = choice or answer.title
            variants.append(Variant(settings, answer))
        told = {character.id for character, _, _ in rows}
        if rest := [each.name for each in characters if each.id not in told]:
            whom = f" for {series(rest)}" if group else ""
            notes += (f"There is nothing to forecast{whom}.",)
        leans_on = game.forecasts.leans_on if game.forecasts and rows and not self.play else ()
        return Comparison(
            self._title(characters[0], rules, group),
            all(answer.exact for answer in answers),
            tuple(variants),
            notes + (game.cautions(rules) if self.changes else ()),
            rulings(game, leans_on, [rules]),
        )

    def _choices(
        self, character: Character[Any], rules: Any, in_group: bool
    ) -> tuple[dict[str, Work], tuple[str, ...]]:
        """With what is to be said of them all."""
        game = self.game
        if not game.sound(character.state, rules):
            raise Refusal(f"{character.name} does not fit those house rules. Leave them out.")
        if self.play:
            return {"": self._played(character, rules)}, ()
        if character.foe and not in_group:
            raise NotAllowed(
                f"{character.name} is a foe, whom time leaves alone, so has no forecast."
            )
        if character.foe:
            return {}, ()
        if game.forecasts:
            return self._trimmed(game.forecasts.choices(character.state, rules)), ()
        from sawbones.asking.outlook import Outlook  # kept out of start-up

        outlook = Outlook(game, character.state, rules, self.phase)
        return self._trimmed(outlook.choices()), outlook.notes()

    def _trimmed(self, choices: Mapping[str, Work]) -> dict[str, Work]:
        def trimmed(work: Work, lab: Lab) -> Answer:
            return work(lab) if self.parts is None else work(lab).only(self.parts)

        return {label: partial(trimmed, work) for label, work in choices.items()}

    def _played(self, character: Character[Any], rules: Any) -> Work:
        from sawbones.asking.enactment import enactment  # kept out of start-up
        from sawbones.asking.solo import Life

        given = {"play": self.play, "measure": self.measure}
        start = Life(character.state, self.phase)
        asked = enactment(self.game, given, start=start, foe=character.foe)
        return Case(asked, rules).work(False, self.parts)

    def _title(self, first: Character[Any], rules: Any, group: str) -> str:
        if group:
            title = f"Forecast for {group}" + (
                f": {', then '.join(self.play)}" if self.play else ""
            )
        else:
            title = f"{first.name}: {self.game.status(first.state, rules).summary}"
        under = series(f"{key}={value}" for key, value in self.changes.items())
        return f"{title}, with {under}" if under else title
