import base64
import io

import numpy as np
from jupyter_client.manager import run_kernel
from PIL import Image
from support import TASK, assert_same


def test_human_rendering_updates_one_picture_in_each_cell(endpoint, make, tmp_path, monkeypatch):
    for variable in ("IPYTHONDIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(variable, str(tmp_path))
    opening = f"import microplanet; env = microplanet.Env({TASK!r}, 'human', endpoint={endpoint!r}); env.reset(seed=1)"
    messages = []
    with run_kernel() as kernel:
        for cell in (f"{opening}; env.step(3);", "env.step(4);"):
            reply = kernel.execute_interactive(cell, output_hook=messages.append, timeout=60)
            assert reply["content"]["status"] == "ok", reply
    shown = [message for message in messages if message["msg_type"] not in ("status", "execute_input")]
    assert [message["msg_type"] for message in shown] == ["display_data", "update_display_data", "display_data"]
    first, second, third = (message["content"]["transient"]["display_id"] for message in shown)
    assert first == second != third

    twin = make(render_mode="rgb_array")
    twin.reset(seed=1)
    twin.step(3)
    picture = Image.open(io.BytesIO(base64.b64decode(shown[1]["content"]["data"]["image/png"])))
    assert_same(np.asarray(picture), twin.render())
