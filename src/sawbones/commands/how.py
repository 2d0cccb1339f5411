"""The options that every action takes, on the command line and over HTTP alike."""

from typing import Annotated

from sawbones.campaign.script import Script, typed_choices, typed_dice
from sawbones.inputs.fields import Input, Text, about


class How(Input, frozen=True, rename="kebab"):
    dice: Annotated[Text, about("Your own rolls, in order, such as 15,11.")] = ""
    real_dice: Annotated[bool, about("Ask for each roll.")] = False
    yes: Annotated[bool, about("Go ahead even if it kills.")] = False
    choose: Annotated[Text, about("Your choices, in order: yes, no, or an option's words.")] = ""

    def script(self, asking: bool) -> Script:
        """Unless there is someone to ask, a choice that is not given takes its first option."""
        dice, choices = typed_dice(self.dice), typed_choices(self.choose)
        return Script(dice, self.yes, asking, asking and self.real_dice, choices=choices)
