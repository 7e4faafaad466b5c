"""Starts a Ray cluster that talks to nothing beyond this machine. Import this before Ray."""

import os
import site
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

# Ray reads these on import. The first keeps it on 127.0.0.1, on Linux too.
os.environ.update(RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0", RAY_USAGE_STATS_ENABLED="0")


@contextmanager
def local_cluster(cpus: int) -> Iterator[None]:
    import ray

    with tempfile.TemporaryDirectory() as home:
        # Even with usage statistics off, Ray asks the clouds' metadata services where it runs, unless it finds this.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        with mock.patch.dict(os.environ, HOME=home, PYTHONUSERBASE=site.getuserbase()):
            ray.init("local", num_cpus=cpus, include_dashboard=False, object_store_memory=256 << 20)
        try:
            yield
        finally:
            ray.shutdown()
