"""Injuries, healing and exact odds for tabletop role-playing games.

The public library is the names below, and those that `sawbones.kit`, `sawbones.workshop`,
`sawbones.authoring` and each package in `sawbones.games` export.
"""

from typing import TYPE_CHECKING

from sawbones import former
from sawbones.campaign.dealer import Prompt
from sawbones.campaign.records import Entry
from sawbones.errors import Forbidden, NotFound, Refusal, Stale
from sawbones.playing.campaign import Campaign, Report
from sawbones.playing.dice import distribution, roll
from sawbones.probability.answer import Answer, Comparison

if TYPE_CHECKING:
    from sawbones.asking.questions import compare, odds
else:

    def __getattr__(name: str) -> object:
        """The odds engine is loaded on first use, so that playing starts quickly."""
        if name not in ("compare", "odds"):
            raise AttributeError(f"module 'sawbones' has no attribute {name!r}")
        from sawbones.asking import questions

        return getattr(questions, name)


__all__ = [
    "Answer",
    "Campaign",
    "Comparison",
    "Entry",
    "Forbidden",
    "NotFound",
    "Prompt",
    "Refusal",
    "Report",
    "Stale",
    "compare",
    "distribution",
    "odds",
    "roll",
]

former.install()
