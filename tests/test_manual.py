"""The manual's examples, run page by page.

In a console block, each line that is shown must be a whole line of the output, in order. Spacing
may differ, and lines may be left out. A block after `<!-- NAME -->` is saved as that file.
"""

import json
import re
from pathlib import Path

import pytest
from serving import serving

from sawbones import limits
from sawbones.catalog.games import own_ids

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:<!-- (\S+) -->\n)?```(\w+)\n(.*?)```", re.DOTALL)


def text_of(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def squeezed(text):
    return " ".join(text.split())


def first_missing(shown, output):
    remaining = map(squeezed, output.splitlines())
    return next((line for line in map(squeezed, shown) if line and line not in remaining), None)


def console(sh, block):
    for example in re.split(r"^\$ sawbones ", block, flags=re.MULTILINE)[1:]:
        command, *shown = example.splitlines()
        command, _, status = command.partition("  # exits ")
        code, out, err = sh.run(command)
        assert code == int(status or 0), f"{command}: {err}"
        missing = first_missing(shown, out + err)
        assert not missing, f"{command} does not print {missing!r} there:\n{out}{err}"


def holds(whole, part):
    if isinstance(part, dict):
        return all(holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def http(folder, block):
    with serving(folder) as server:
        for exchange in block.strip().split("\n\n"):
            request, body, *shown = exchange.splitlines()
            response = server.gm.request(*request.split(), content=body)
            status, part = re.fullmatch(r"-> (\d*) ?(.*)", shown[0] if shown else "-> {}").groups()
            assert response.status_code == int(status or 200), response.text
            assert holds(response.json(), json.loads(part))


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_the_examples_work(page, sh, tmp_path, toy_installed):
    for file, language, block in BLOCK.findall(page.read_text("utf-8")):
        if file:
            Path(file).write_text(block, "utf-8")
        elif language == "python":
            exec(block, {})
        elif language == "console":
            console(sh, block)
        elif language == "http":
            http(tmp_path, block)


def test_only_whole_lines_in_order_match():
    output = "Name   HP\nRoo    12\nPip     9\n"
    assert first_missing(["Name HP", "", "Pip 9"], output) is None
    assert first_missing(["Roo 1"], output) == "Roo 1"
    assert first_missing(["Pip 9", "Roo 12"], output) == "Roo 12"
    assert first_missing(["Roo 12", "Roo 12"], output) == "Roo 12"


@pytest.mark.parametrize("game", own_ids())
def test_each_games_page_has_its_rules_as_they_stand(sh, game):
    assert sh(f"rules {game} --markdown") in text_of(f"{game}.md")


def test_the_limits_page_has_every_limit():
    rows = re.findall(r"\| ([\d,]+)( MB)?[^|]*\| `([A-Z_]+)` \|", text_of("limits.md"))
    stated = {name: int(n.replace(",", "")) * (2**20 if mb else 1) for n, mb, name in rows}
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}


def test_the_architecture_page_lists_every_package():
    packages = {path.parent.name for path in (ROOT / "src/sawbones").glob("*/__init__.py")}
    assert set(re.findall(r"^\| `(\w+)` \|", text_of("architecture.md"), re.MULTILINE)) == packages


def test_every_link_leads_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
