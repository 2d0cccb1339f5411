"""Write the OpenAPI description and the manual's TypeScript, for the scripts' type check."""

import json
import re
from pathlib import Path

from sawbones.web.app import routes
from sawbones.web.openapi import describe

ROOT = Path(__file__).resolve().parents[1]
TYPES = ROOT / ".ci/types"

(TYPES / "openapi.json").write_text(json.dumps(describe(routes())), "utf-8")
for stale in TYPES.glob("manual-*.ts"):
    stale.unlink()
for page in (ROOT / "docs").glob("*.md"):
    for number, code in enumerate(re.findall(r"```ts\n(.*?)```", page.read_text("utf-8"), re.S)):
        (TYPES / f"manual-{page.stem}-{number}.ts").write_text(code, "utf-8")
