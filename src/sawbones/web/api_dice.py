"""Routes for rolling dice that no rule has asked for."""

from typing import Annotated

from anyio import to_thread

from sawbones import limits
from sawbones.inputs.fields import Input, Text, about
from sawbones.playing.dice import Rolled, roll
from sawbones.web.api_campaigns import CAMPAIGN
from sawbones.web.call import Call
from sawbones.web.routing import Route


class DiceToRoll(Input, frozen=True):
    dice: Annotated[Text, about("Such as 2d6+1 or 4d6kh3.")]
    seed: Annotated[int, about("Makes the dice repeat exactly.", 0, limits.SEED)] | None = None


async def roll_dice(call: Call) -> Rolled:
    """Roll dice. Nothing is saved, and no campaign's own dice are drawn on."""
    return await to_thread.run_sync(roll, call.body.dice, call.body.seed)


ROUTES = [
    Route("roll_dice", "POST", "/api/roll", roll_dice, Rolled, DiceToRoll),
    # A player's key is known only to its own campaign.
    Route("roll_at_table", "POST", f"{CAMPAIGN}/roll", roll_dice, Rolled, DiceToRoll, players=True),
]
