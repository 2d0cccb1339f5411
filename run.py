"""Set Sawbones up in `.venv` and run it, on a machine that has only Python 3.11 or later.

python run.py            the product
python run.py test       the tests; anything after `test` goes to pytest
python run.py bench      the benchmarks, which need Python 3.12
python run.py ARGS       any `sawbones` command
"""

import os
import subprocess
import sys
import venv
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = ROOT / "requirements-dev.txt"
TOOLS = {"test": ["pytest", "-n", "auto", "--dist", "worksteal"], "bench": ["benchmarks"]}


def install(what: str, *arguments: str) -> None:
    """Run pip, unless it has already run for these versions."""
    wanted = sha256(PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = HOME / f"{what}.installed"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing the {what}; this happens once.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(HOME, with_pip=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, *arguments], cwd=ROOT):
        sys.exit("The install failed, for the reason above. Check the network and try again.")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Sawbones needs Python 3.11 or later.")
    install("product", "--constraint", PINS.name, "--editable", ".")
    if arguments and arguments[0] in TOOLS:
        install("test tools", "--requirement", PINS.name, "--editable", ".[discord]")
        return subprocess.call([str(PYTHON), "-m", *TOOLS[arguments[0]], *arguments[1:]], cwd=ROOT)
    return subprocess.call(
        [str(PYTHON), "-m", "sawbones", *(arguments or ["serve", "--examples", "--open"])]
    )


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
