"""The roll for a scar, as a table for each lifestyle and level."""

from sawbones.core.printed import PrintedRow, PrintedTable
from sawbones.games.asmythe.downtime import LIFESTYLES, scar_risk
from sawbones.games.asmythe.state import Options


def tables(rules: Options) -> tuple[PrintedTable, ...]:
    return tuple(
        PrintedTable(
            f"Asmythe scars, level {level}, {lifestyle}",
            "d6",
            _rows(scar_risk(level, lifestyle), look),
        )
        for lifestyle, (_, look) in LIFESTYLES.items()
        for level in (1, 2, 3, 4)
    )


def _rows(risk: int, look: str) -> tuple[PrintedRow, ...]:
    rows = (1, risk, f"A {look} scar"), (risk + 1, 6, "No scar")
    return tuple(PrintedRow(low, high, text) for low, high, text in rows if low <= high)
