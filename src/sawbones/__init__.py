"""Injuries, healing and exact odds for tabletop role-playing games.

The public library is the names below, and those that `sawbones.kit`, `sawbones.workshop`,
`sawbones.authoring` and each package in `sawbones.games` export.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from sawbones import former
from sawbones.errors import Code, Forbidden, NotFound, Refusal, Stale

if TYPE_CHECKING:
    from sawbones.asking.questions import compare, odds
    from sawbones.campaign.dealer import Prompt
    from sawbones.campaign.records import Entry, Line
    from sawbones.catalog.declarations import ActionForm, Declaration, declaration
    from sawbones.catalog.games import game_ids
    from sawbones.display.text import answer_chart, answer_text
    from sawbones.inputs.fields import Field
    from sawbones.playing.campaign import Campaign
    from sawbones.playing.dice import distribution, roll
    from sawbones.playing.recap_text import Recap
    from sawbones.playing.reports import Report
    from sawbones.playing.roles import Role
    from sawbones.playing.screen import Shown
    from sawbones.playing.typed import Look
    from sawbones.playing.views import Dialogue, Turn
    from sawbones.probability.answer import Answer, Comparison
else:
    _LATER = {
        "asking.questions": ("compare", "odds"),
        "campaign.dealer": ("Prompt",),
        "campaign.records": ("Entry", "Line"),
        "catalog.games": ("game_ids",),
        "inputs.fields": ("Field",),
        "probability.answer": ("Answer", "Comparison"),
        "playing.campaign": ("Campaign",),
        "playing.dice": ("distribution", "roll"),
        "playing.reports": ("Report",),
        "catalog.declarations": ("ActionForm", "Declaration", "declaration"),
        "display.text": ("answer_chart", "answer_text"),
        "playing.recap_text": ("Recap",),
        "playing.roles": ("Role",),
        "playing.screen": ("Shown",),
        "playing.typed": ("Look",),
        "playing.views": ("Dialogue", "Turn"),
    }

    def __getattr__(name: str) -> object:
        """These are loaded on first use, so that the command line starts quickly."""
        for module, names in _LATER.items():
            if name in names:
                return getattr(import_module(f"sawbones.{module}"), name)
        raise AttributeError(f"module 'sawbones' has no attribute {name!r}")


__all__ = [
    "ActionForm",
    "Answer",
    "Campaign",
    "Code",
    "Comparison",
    "Declaration",
    "Dialogue",
    "Entry",
    "Field",
    "Forbidden",
    "Line",
    "Look",
    "NotFound",
    "Prompt",
    "Recap",
    "Refusal",
    "Report",
    "Role",
    "Shown",
    "Stale",
    "Turn",
    "answer_chart",
    "answer_text",
    "compare",
    "declaration",
    "distribution",
    "game_ids",
    "odds",
    "roll",
]

former.install()
