"""Run every check, and fail if any does."""

import subprocess
import sys
from pathlib import Path

from checks import docstrings, node, schema


def main() -> int:
    programs = Path(sys.executable).parent
    python = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]
    codes = [subprocess.call([str(programs / tool), *flags]) for tool, *flags in python]
    codes.append(docstrings.main())
    schema.write()
    projects = [".", "replicability_app/web/workers", "replicability_app/hosts"]
    codes += [*(node.tool("tsc", "--project", each) for each in projects)]
    codes += [
        node.tool("eslint"),
        node.tool("prettier", "--check", "--log-level=warn", "**/*.{js,mjs,ts}"),
    ]
    return max(map(abs, codes))


if __name__ == "__main__":
    raise SystemExit(main())
