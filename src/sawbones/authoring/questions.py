"""Proofreading a file's ready questions, without working them out."""

from collections.abc import Iterator

from sawbones.asking.composing import proofread
from sawbones.asking.measures import number_called
from sawbones.catalog.games import AnyGame
from sawbones.compiler.faults import Fault
from sawbones.compiler.places import Places
from sawbones.errors import Refusal


def slips_in_questions(game: AnyGame) -> Iterator[Fault]:
    places, rules = Places(game.source), game.rules()
    for ready in game.ready_questions:
        path = ("questions", ready.title)
        try:
            proof = proofread(game, rules, {"play": list(ready.play), **ready.given}, ready.sweep)
        except Refusal as refusal:
            yield Fault(*places.of((*path, "given")), str(refusal))
            continue
        for number, slip in enumerate(proof.slips):
            if slip:
                yield Fault(*places.of((*path, "play", number)), slip)
        for number, name in enumerate(ready.measure):
            try:
                number_called(name, proof.numbers)
            except Refusal as refusal:
                yield Fault(*places.of((*path, "measure", number)), str(refusal))
