"""Bundles the Node server into the package when pip builds it from the repository."""

import os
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
        node = shutil.which(os.environ.get("MICROPLANET_NODE") or "node")
        if node is None:
            raise RuntimeError("Building microplanet needs Node.js 20.19+, with npm, on PATH or in MICROPLANET_NODE.")
        # npm is installed beside Node, and looks for it on PATH.
        env = {**os.environ, "PATH": os.pathsep.join([str(Path(node).absolute().parent), *os.get_exec_path()])}
        for script in ("setup.mjs", "bundle-server.mjs"):
            subprocess.run([node, package.parents[1] / "scripts" / script], env=env, check=True)
