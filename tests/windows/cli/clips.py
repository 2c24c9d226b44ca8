"""Clips to test with."""
import base64
import json
import re

from programs import MODELS

FRAMES = 240


def capture():
    """Two seconds of boxing, as BVH."""
    text = (MODELS / "BVH/Boxing_Toes.bvh").read_text()
    head, frames = re.split(r"(?<=\n)(?=Frame Time)", text)
    head = re.sub(r"Frames:.*", f"Frames: {FRAMES}", head)
    return (head + "".join(frames.splitlines(True)[:1 + FRAMES])).encode()


def gltf_with_keys_at(uri):
    """A glTF, and the buffer of its keys, which it expects at `uri`."""
    document = json.loads((MODELS / "glTF2/simple_skin/simple_skin.gltf").read_text())
    buffer = document["buffers"][-1]
    keys = base64.b64decode(buffer["uri"].split(",")[1])
    buffer["uri"] = uri
    return json.dumps(document).encode(), keys
