"""Bundles the Node server into the package when pip builds it from the repository."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleServer(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        package = Path(self.root)
        if (package / "PKG-INFO").exists():
            return  # A source distribution carries the bundle already.
        node = shutil.which("node")
        if node is None:
            raise RuntimeError("Building microplanet needs Node.js 20.19 or later, with npm, on PATH.")
        for script in ("setup.mjs", "bundle-server.mjs"):
            subprocess.run([node, package.parents[1] / "scripts" / script], check=True)
