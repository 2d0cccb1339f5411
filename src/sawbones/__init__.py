"""Injuries, healing and exact odds for tabletop role-playing games.

The names below, and those that each package in `sawbones.games` exports, are the public library.
"""

from sawbones.campaign.dealer import Prompt
from sawbones.campaign.records import Entry
from sawbones.core.answer import Answer, Comparison
from sawbones.errors import NotFound, Refusal, Stale
from sawbones.service.campaign import Campaign, Report
from sawbones.service.dice import distribution, roll
from sawbones.service.lab import compare, odds

__all__ = [
    "Answer",
    "Campaign",
    "Comparison",
    "Entry",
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
