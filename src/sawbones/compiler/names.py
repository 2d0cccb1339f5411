"""The names that a game file may give to things."""

import keyword
import re
from collections.abc import Collection
from functools import lru_cache

from sawbones.compiler.faults import Spot
from sawbones.core.status import Status
from sawbones.words import fold, quote

_NAME = re.compile(r"(?=.{1,30}$)[a-z][a-z0-9]*(_[a-z0-9]+)*")

RESERVED_COMMANDS = frozenset(
    """add add-kept amend answer choose correct demo discord edit erase export forecast forget game
    help hide house-rules if import keep kept log new new-session note odds play quit recap redo
    remove rename reveal revise roll rules serve status strike table tune undo wait""".split()  # noqa: SIM905
)
# Fields become attributes of structs, keys of JSON and flags, beside those that every game has.
RESERVED_VALUES = frozenset(
    {*Status.__struct_fields__, "gather", "measure", "play", "sheet", "state", "rule", "table"}
)
RESERVED_INPUTS = frozenset(
    """arguments button campaign careful choose command dice example form_label gather help json
    needs_living phase play prefill real_dice recorded role who yes""".split()  # noqa: SIM905
)
RESERVED_SWITCHES = frozenset(
    """brings cell_names gather is_cell switch_fields switched switches table tables value_of
    varied with_cells with_table""".split()  # noqa: SIM905
)


# Each new name is compared with all before it, at every start-up.
_folded = lru_cache(maxsize=1024)(fold)


def is_free(name: str, spot: Spot, taken: Collection[str] = (), keywords_too: bool = False) -> bool:
    """Whether something new may be called this. If not, that is noted."""
    if not _NAME.fullmatch(name):
        how = (
            "Use up to 30 of a to z, digits and _, starting with a letter. A label can be anything."
        )
        spot.fault(f"{quote(name)} cannot be a name.", how)
    elif (keyword.iskeyword(name) and not keywords_too) or _folded(name) in map(_folded, taken):
        spot.fault(f"{quote(name)} already means something here.", "Choose another name.")
    else:
        return True
    return False
