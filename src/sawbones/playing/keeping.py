"""A folder of kept creatures and parties, which the campaigns of one game share."""

import re
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from sawbones import limits
from sawbones.campaign.dealer import Dealer
from sawbones.campaign.edits import document
from sawbones.campaign.journal import party_for
from sawbones.campaign.script import Script
from sawbones.catalog.sources import fingerprint
from sawbones.core import kept
from sawbones.core.action import Action
from sawbones.core.adding import Add, fit_for_a_name
from sawbones.core.kept import AddKept, Band, Copies, Hidden, Member, without_number
from sawbones.core.naming import GROUPS
from sawbones.core.notes import notes_of
from sawbones.core.party import Character
from sawbones.errors import PastLimit, Refusal, refusal_of
from sawbones.files import read_file, write_file
from sawbones.inputs.fields import Several, Text, about
from sawbones.inputs.reading import expect, one_or_more, read
from sawbones.playing import history
from sawbones.words import expand, fold, match, quote, series, visible

FOLDER = "kept"
_WHO_JOINS = ("name", "others", "count", "hidden")
NOTHING_KEPT = "Nothing is kept for this game. Keep a creature with: keep NAME"
KeptName = Annotated[Text, about("What they were kept as.")]


class Kept(Struct, frozen=True):
    """What is kept under one name."""

    name: str
    characters: tuple[str, ...] = ()
    afresh: bool = False
    """Whether they are all made anew, with new rolls, each time."""
    trouble: str = ""
    """Why it cannot be added, if its file cannot be read."""
    borrowed: bool = False
    """Whether it was kept under another game file with the same id, which alone can forget it."""

    def __str__(self) -> str:
        how = "made afresh each time, as first added" if self.afresh else "as they stood"
        how += ", under another file of this game" if self.borrowed else ""
        return f"{self.name}: {self.trouble or f'{series(self.characters)}, {how}.'}"


class Keep(Action[Any, Any], frozen=True, rename="kebab"):
    """Keep a creature or a party, to add again here or in another campaign."""

    command = "keep"
    example = "party --name Mice"
    arguments = ("who",)
    who: Several
    name: Annotated[Text, about("What to keep them as.")] = ""
    as_is: Annotated[bool, about("Keep foes as they stand, not as they were added.")] = False
    overwrite: Annotated[bool, about("Replace what is kept under that name.")] = False

    def into(self, keeping: "Keeping") -> Kept:
        return keeping.keep(self.who, self.name, as_is=self.as_is, overwrite=self.overwrite)


class Again(Action[Any, Any], frozen=True):
    """Add a creature or a party that was kept."""

    command = AddKept.command
    example = AddKept.example
    arguments = ("name",)
    name: KeptName
    count: Copies = 1
    hidden: Hidden = False

    def out_of(self, keeping: "Keeping") -> AddKept:
        return keeping.again(self.name, self.count, hidden=self.hidden)


class Keeping:
    """Each name has a file of its own, which is written whole or not at all.

    Any game file may claim any id, so each version has a folder of its own. A campaign can add
    from all of them, but replaces and forgets only in those of the versions that it has played.
    """

    def __init__(self, store: history.AnyStore, folder: Path) -> None:
        self._store, self._root = store, folder

    def keep(
        self,
        who: str | int | Iterable[str | int],
        name: str = "",
        *,
        as_is: bool = False,
        overwrite: bool = False,
    ) -> Kept:
        """Foes are kept as they were added, unless `as_is`; anyone else, as they stand."""
        names = one_or_more(who, (str, int), "A character")
        order = read(Keep, {"who": names, "name": expect(name, str, "The name")})
        with self._store.database.transaction():
            game = self._store.game
            party = party_for(self._store, Dealer(Script(), 0, 0, 0))
            found = party.find_all(order.who, out_too=True)
            fit = [e for e in found if (e.foe and not as_is) or not party.game.out(e.state)]
            members = _merged(self._member(e, as_is) for e in fit or party.targets(order.who))
        name = _name(order, members)
        pack = order.name and members[0].count > 1
        if len(members) == 1 and members[0].recipe is not None and not pack:  # One creature.
            members = [replace(members[0], name=name, count=1)]
        band = Band(kept.FORMAT, game.id, name, party.phase, tuple(members))
        folder, *earlier = self._folders()
        data, path = msgspec.json.encode(band), folder / f"{_file_name(fold(name))}.json"
        kept.band_in(data)  # Nothing is written that could not be read.
        files = _files_in([folder])
        if path.name in (each.name for each in files + _files_in(earlier)) and not overwrite:
            raise Refusal(f"{name} is kept already. Choose another --name, or pass --overwrite.")
        if path not in files and len(files) >= limits.KEPT:
            raise PastLimit(f"A game keeps at most {limits.KEPT:,}. Forget some first.")
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise refusal_of("unavailable", f"Cannot make {folder}: {error.strerror}.") from None
        write_file(path, data, overwrite)
        return _described(band)

    def all(self) -> list[Kept]:
        own, paths = self._folders(), self._by_name().values()
        found = (replace(_listed(path), borrowed=path.parent not in own) for path in paths)
        return sorted(found, key=lambda each: fold(each.name))

    def again(self, name: str, count: int = 1, *, hidden: bool = False) -> AddKept:
        """The action that adds them, for `Campaign.do`. It no longer needs the file."""
        paths = self._by_name()
        band = _band(paths[expand(expect(name, str, "The name"), paths, "kept creature or party")])
        if self._store.game.source:  # An earlier version of the file may have had another id.
            band = replace(band, game=self._store.game.id)
        return AddKept(band.name, kept.packed(band), count, hidden)

    def forget(self, name: str) -> str:
        """There is no undoing it, so the name must be given in full. Returns it as it was kept."""
        paths = self._by_name()
        name = match(expect(name, str, "The name"), paths, "kept creature or party")
        path, own = paths[name], self._folders()
        if path.parent not in own:
            raise Refusal(
                f"{name} was kept under another file of this game. Forget it in a campaign of "
                f"that file, or delete {path.relative_to(self._root.parent)}."
            )
        try:
            for folder in own:
                (folder / path.name).unlink(missing_ok=True)
        except OSError as error:
            raise refusal_of("unavailable", f"Cannot forget {name}: {error.strerror}.") from None
        return name

    def _folders(self) -> list[Path]:
        """The one in which this campaign keeps things, and then those in which it once did."""
        with self._store.database.transaction():
            game = self._store.game
            if not game.source:
                return [self._root / _file_name(game.id)]
            versions = map(self._store.version, history.versions(self._store))
            return [self._root / _file_name(e.id) / fingerprint(e.source) for e in versions]

    def _by_name(self) -> dict[str, Path]:
        """Where several folders have a name, the campaign's own and latest comes first."""
        folders = self._folders()
        if self._store.game.source:
            folders += sorted(folders[0].parent.glob("*/"))
        paths = {path.name: path for path in reversed(_files_in(folders))}
        return {_listed(path).name: path for path in paths.values()}

    def _member(self, character: Character[Any], as_is: bool) -> Member:
        if character.foe and not as_is and (recipe := self._recipe(character)) is not None:
            name = without_number(character.name)
            return Member(name, recipe=recipe | {"foe": True}, foe=True, hidden=character.hidden)
        notes = tuple(note.text for note in notes_of(character) if not note.ends)
        state = document(character.state)
        return Member(
            character.name, state, foe=character.foe, hidden=character.hidden, notes=notes
        )

    def _recipe(self, character: Character[Any]) -> dict[str, Any] | None:
        entry = history.arrival(self._store, character.id)
        if entry and entry.command == Add.command:
            return {k: v for k, v in entry.input.items() if k not in _WHO_JOINS}
        if entry and entry.command == AddKept.command:
            members = kept.unpacked(tuple(entry.input["data"])).members
            makers = [each for each in members for _ in range(each.count * entry.input["count"])]
            joined = dict.fromkeys(line.character for line in entry.lines if line.character)
            return dict(zip(joined, (m.recipe for m in makers), strict=False)).get(character.id)
        return None


def _merged(members: Iterable[Member]) -> list[Member]:
    """Creatures that are alike are counted."""
    alike: dict[bytes, list[Member]] = {}
    for member in members:
        alike.setdefault(msgspec.json.encode(member), []).append(member)
    return [replace(same[0], count=len(same)) for same in alike.values()]


def _name(order: Keep, members: list[Member]) -> str:
    group = "".join(order.who)
    if not order.name and len(members) > 1 and fold(group) not in GROUPS:
        raise Refusal(f"Say what to keep them as. For example: keep {Keep.example}")
    name = visible(order.name or (group.title() if len(members) > 1 else members[0].name))
    if not fit_for_a_name(name):
        raise Refusal(f"{quote(name)} is not one line of 1 to {limits.NAME} characters.")
    return name


def _file_name(name: str) -> str:
    """Fit for every file system, and different for every name."""
    plain = re.sub("[^a-z0-9]+", "-", name.lower()).strip("-")[:30] or "kept"
    return f"{plain}-{sha256(name.encode()).hexdigest()[:10]}"


def _files_in(folders: Iterable[Path]) -> list[Path]:
    return [path for folder in folders for path in folder.glob("*.json") if path.is_file()]


def _band(path: Path) -> Band:
    return kept.band_in(read_file(path, limits.KEPT_BYTES))


def _listed(path: Path) -> Kept:
    try:
        return _described(_band(path))
    except Refusal as refusal:
        return Kept(path.stem, trouble=str(refusal))


def _described(band: Band) -> Kept:
    names = (m.name if m.count == 1 else f"{m.name} ({m.count})" for m in band.members)
    return Kept(band.name, tuple(names), all(m.recipe is not None for m in band.members))
