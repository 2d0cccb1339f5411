"""A small game file, a revision of it, and tables to bring to it."""

FIRST = '''\
format = 2
id = "pluck"
title = "Pluck"
round = "5s"

[house-rules]
padding = { default = 0, high = 5, about = "Taken off every blow." }
mercy = { is = "flag", about = "Nobody is carried off." }

[sheet]
pluck = { default = 10, low = 1, high = 50, about = "How much they can take." }
size = { default = 1, high = 5, about = "How big they are." }

[states]
ok = {}
floored = { final = true }

[values]
left = { start = "pluck", high = "pluck", bar = "pluck" }
dents = { high = 9, pips = 9, shape = "clock" }

[lists.marks]
one = "mark"
holds = { name = "text" }
shows = "{mark.name}"

[actions.whack]
about = "Deal a blow."
takes.force = "dice"
rule = """
left -= max(0, force - padding)
dents += 1
tell("has {left} left.", worse)
if left == 0 and not mercy: become(floored)
"""

[actions.polish]
about = "Take the dents out."
rule = """
dents = 0
tell("shines.", better)
"""

[actions.scuff]
about = "Roll for a mark."
rule = """
row = roll(scuffs, "mark")
add(marks, name=row.name)
tell("gets {row.name}.", lasting)
"""

[tables.scuffs]
title = "Scuffs"
brought = "Marks"
dice = "d2"
columns.name = { is = "text", first = true }
rows = [["1", "a scratch"], ["2", "a chip"]]
'''

# Blows count double, and nobody has over 8 left. Polish, dents, size and mercy go; cheer comes.
SECOND = (
    FIRST.replace("force - padding", "2 * force - padding")
    .replace('high = "pluck"', 'high = "min(pluck, 8)"')
    .replace('start = "pluck"', 'start = "min(pluck, 8)"')
    .replace('dents = { high = 9, pips = 9, shape = "clock" }', "cheer = { start = 3, high = 9 }")
    .replace("dents += 1\n", "")
    .replace("dents = 0", "cheer += 1")
    .replace("actions.polish", "actions.toast")
    .replace('size = { default = 1, high = 5, about = "How big they are." }\n', "")
    .replace(" and not mercy", "")
    .replace("mercy = {", "noisy = {")
)

TABLE = "d4,Mark\n1-2,a black eye\n3-4,a split lip\n"
OTHER_TABLE = "d6,Mark\n1-6,a lump\n"
