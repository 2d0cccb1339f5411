import pytest

from sawbones import Campaign

# Each rule's origins, in the order that they first appear in it.
COMMON = dict.fromkeys([f"G{number}" for number in range(1, 11)], "ours")
ORIGINS = {
    "ladder": {
        **dict.fromkeys(["L2", "L3"], "page"),
        **dict.fromkeys(["L4", "L7"], "ours"),
        **dict.fromkeys(["L1", "L6", "L8", "L10"], "page ours"),
        "L5": "parent",
        "L9": "page ours parent",
    },
    "asmythe": {
        **dict.fromkeys(["A1", "A6"], "page"),
        **{f"A{number}": "page ours" for number in (2, 3, 4, 5, *range(7, 15))},
    },
    "casus-mus": {
        **dict.fromkeys(["C1", "C6"], "page"),
        **dict.fromkeys(["C3", "C4", "C17"], "parent"),
        **{f"C{number}": "page ours" for number in (5, 7, 8, 9, 12, 13, 14, 16, 18, 19)},
        **dict.fromkeys(["C10", "C15"], "page ours parent"),
        "C2": "parent ours",
        "C11": "ours",
        "C20": "ours",
    },
    "5e": {
        **dict.fromkeys(["F3", "F10"], "page"),
        **{f"F{number}": "page ours" for number in (1, 2, *range(4, 10))},
        "F11": "ours",
    },
    "cairn": {"N1": "page", "N2": "page", **{f"N{number}": "page ours" for number in range(3, 8)}},
    "blades": {"B2": "parent", **{f"B{number}": "page ours" for number in (1, *range(3, 8))}},
    "criticals": {f"K{number}": "ours" for number in range(1, 7)},
}
# Each switch's rule, origin and default.
SWITCHES = {
    "ladder": {
        "table": "L2 page d100",
        "recover": "L5 parent step",
        "mortal-needs-facility": "L6 page true",
        "scar-severe": "L8 ours none",
        "scar-mortal": "L8 ours none",
        "convalescence": "L10 ours 2w",
    },
    "asmythe": {
        "immediate": "A2 ours single",
        "excess": "A2 ours converted",
        "mental-criticals": "A5 page false",
        "critical-at": "A5 ours 4",
        "aid-die": "A8 ours 6",
        "aid-success": "A8 ours 4",
        "aid-difficulty": "A8 ours 2",
        "days-per-level": "A12 ours 10",
        "professional-days": "A12 ours 4",
        "resource-days": "A12 ours 1",
    },
    "casus-mus": {
        "grades": "C4 parent multiply",
        "luck-per-hit": "C10 parent 1",
        "penalties": "C11 ours add",
        "row-20": "C13 ours reroll",
        "major-healing": "C18 page week",
    },
    "5e": {"injure-on": "F11 ours zero"},
}


@pytest.mark.parametrize("game", ORIGINS)
def test_every_rule_is_printed_with_its_origins(sh, game):
    printed = {
        rule["id"]: " ".join(dict.fromkeys(clause["origin"] for clause in rule["clauses"]))
        for rule in sh.json(f"rules {game}")["rules"]
    }
    assert printed == ORIGINS[game] | COMMON


@pytest.mark.parametrize("game", SWITCHES)
def test_every_switch_is_printed_under_its_rule_with_its_origin_and_default(sh, game):
    with Campaign.new(game) as campaign:
        defaults = campaign.overview().rules
    printed = {
        switch: f"{rule['id']} {clause['origin']} {defaults[switch]}"
        for rule in sh.json(f"rules {game}")["rules"]
        for clause in rule["clauses"]
        if (switch := clause["switch"])
    }
    assert printed == SWITCHES[game]
    assert printed.keys() == defaults.keys()
    text = sh(f"rules {game}")
    assert [switch for switch in defaults if f"{switch}=" not in text] == []


@pytest.mark.parametrize(
    ("game", "words"),
    [("asmythe", "enter the stress removed"), ("ladder", "GM rates"), ("ladder", "one point")],
)
def test_what_the_page_does_not_say_is_not_credited_to_it(sh, game, words):
    clauses = [clause for rule in sh.json(f"rules {game}")["rules"] for clause in rule["clauses"]]
    assert [clause["origin"] for clause in clauses if words in clause["text"]] == ["ours"]
