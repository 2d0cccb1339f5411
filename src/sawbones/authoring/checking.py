"""All that can be found wrong with a game file: in its text, in random play and in its examples."""

from msgspec import Struct

from sawbones.authoring.promises import broken_promises
from sawbones.authoring.questions import slips_in_questions
from sawbones.authoring.rehearsal import Rehearsed, rehearse
from sawbones.compiler import compile_game
from sawbones.compiler.faults import Fault, Faults
from sawbones.compiler.report import blanked


class Checked(Struct, frozen=True):
    """What `check_file` found. It is true if nothing was."""

    findings: tuple[Fault, ...]
    """Each has a `line` and a `column`, counted from 1, a `message` and perhaps a `suggestion`."""
    game: str = ""
    """Its id, or nothing if the text has faults. Only then are these all left empty."""
    examples: tuple[Rehearsed, ...] = ()
    remarks: tuple[str, ...] = ()
    """What random play did not reach, and so could not check."""

    def __bool__(self) -> bool:
        return not self.findings


def check_file(text: str, *, random_play: bool = True) -> Checked:
    """Compile a game file, play it at random for a second or two, and run its examples."""
    try:
        game = compile_game(text)
    except Faults as faults:
        return Checked(tuple(faults.faults))
    with blanked() as failures:
        broken, remarks = broken_promises(game) if random_play else ([], [])
        examples = rehearse(game)
    # A formula may fail in many ways, and one is enough to tell of.
    broken += {(each.line, each.column): each for each in sorted(failures)}.values()
    failed = (fault for each in examples for fault in each.faults)
    return Checked((*broken, *slips_in_questions(game), *failed), game.id, examples, tuple(remarks))
