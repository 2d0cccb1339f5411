"""One person at one channel's campaign, for the length of one command. All rights start here."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from sawbones import Campaign, Declaration, Forbidden, NotFound, Role, Turn
from sawbones.discord.channels import Channels, Person, Seating
from sawbones.discord.invocation import Invocation

NO_CAMPAIGN = "This channel has no campaign. Start one with /campaign start."
GONE = (
    "This campaign's file has been moved or deleted. Ask whoever runs the bot to put back {}, "
    "or begin again with /campaign start."
)


class Visit(ExitStack):
    """Nothing is remembered between visits, so what others do to the file is always seen."""

    def __init__(self, folder: Path, asked: Invocation) -> None:
        super().__init__()
        self.asked, self.person = asked, asked.person
        self.channels = Channels(folder, asked.server)

    @cached_property
    def here(self) -> Seating | None:
        """A thread plays its channel's campaign, unless it has its own."""
        return self.channels.at(self.asked.channel, self.asked.parent)

    @property
    def seating(self) -> Seating:
        if not self.here:
            raise NotFound(NO_CAMPAIGN)
        return self.here

    @cached_property
    def campaign(self) -> Campaign[Any]:
        if not (path := self.channels.path_of(self.seating)).is_file():
            raise NotFound(GONE.format(path.name))
        return self.enter_context(Campaign.open(path))

    @cached_property
    def game(self) -> Declaration:
        """With every action, whoever may play it. A game's rules are no secret."""
        return self.campaign.as_gm().declaration()

    @cached_property
    def players(self) -> dict[int, Person]:
        """By character id. Seats do not pass to a campaign that is put in the file's place."""
        seats = self.seating.seats.items()
        return {id: s.player for id, s in seats if self.campaign.stamp(s.entry) == s.stamp}

    @property
    def characters(self) -> list[int]:
        return [id for id, player in self.players.items() if player.id == self.person.id]

    @property
    def is_gm(self) -> bool:
        return self.person.id == self.seating.gm.id

    def check_gm(self) -> None:
        if not self.is_gm:
            raise Forbidden(f"Only the GM, {self.seating.gm.name}, can do that.")

    def gm(self) -> Role:
        self.check_gm()
        return self.campaign.as_gm(kept=self.channels.kept_by(self.person))

    def onlooker(self) -> Role:
        return self.campaign.as_onlooker()

    def viewer(self, share: bool = False) -> Role:
        """Whose eyes a reply is made with. What is shared is for everyone's."""
        return self.gm() if self.is_gm and not share else self.onlooker()

    def actors(self) -> list[Role]:
        """The GM; or one for each of a player's characters who is at the table."""
        if self.is_gm:
            return [self.gm()]
        roles = []
        for id in self.characters:
            with suppress(NotFound):
                self.onlooker().card(id)
                roles.append(self.campaign.as_player(id))
        return roles

    def may_answer_for(self, character: int) -> bool:
        return self.is_gm or character in self.characters

    def answering_for(self, character: int) -> Role:
        if not self.may_answer_for(character):
            player = self.players.get(character)
            raise Forbidden(f"That is for {f'{player.name} or ' if player else ''}the GM.")
        return self.gm() if self.is_gm else self.campaign.as_player(character)

    def act(self, attempt: Callable[[Role], Turn], besides: Sequence[Role] = ()) -> Turn:
        """As the first of this person's roles that can. Not having the right is the least news."""
        actors, refusals = self.actors(), list[Exception]()
        if not actors:
            refusals.append(Forbidden("You have no character at the table. Ask the GM for one."))
        for role in (*actors, *besides):
            try:
                return attempt(role)
            except (Forbidden, NotFound) as refusal:
                refusals.append(refusal)
        raise min(refusals, key=lambda each: isinstance(each, Forbidden))
