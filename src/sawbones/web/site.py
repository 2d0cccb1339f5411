"""What every request shares: the folder, its games, the GM's key and the open tables."""

import secrets
from contextlib import suppress
from pathlib import Path

from sawbones.errors import Refusal
from sawbones.web.added_games import AddedGames
from sawbones.web.address import Address
from sawbones.web.folder import Folder
from sawbones.web.live_campaign import LiveCampaign
from sawbones.web.responses import Unauthorised
from sawbones.web.workers import Workers


class Site:
    def __init__(self, folder: Folder, address: Address) -> None:
        self.folder, self.address, self.gm_key = folder, address, folder.gm_key()
        self.games = AddedGames(folder.path)
        self.closing = False
        self.workers = Workers()
        self._open: dict[Path, LiveCampaign] = {}

    def live(self, campaign: str) -> LiveCampaign:
        path = self.folder.existing(campaign)
        if path not in self._open:
            self._open[path] = LiveCampaign(path)
        return self._open[path]

    async def admit(self, key: str, campaign: str | None) -> int:
        """The character whom a key plays here, or 0 if it is the GM's."""
        if secrets.compare_digest(key.encode(), self.gm_key.encode()):
            return 0
        if key and campaign is not None:
            with suppress(Refusal):  # A stranger learns nothing of which campaigns exist.
                if player := await self.live(campaign).player_of(key):
                    return player
        raise Unauthorised("This needs a key that is valid here. Open your link again.")
