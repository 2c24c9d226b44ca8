"""A reader's folder: a copy of the checkout with its build, and the files that the pages name."""
import json
import math
import pathlib
import re
import secrets
import shutil
import struct

from pages import ROOT
from text import run

CAPTURE = pathlib.Path("/usr/share/assimp/models/BVH/Boxing_Toes.bvh")
FRAMES = 240


def copy_checkout(folder):
    listed = run("git", "-C", ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    for name in filter(None, listed.split("\0")):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    (folder / "build").symlink_to(ROOT / "build")


def turn_of(degrees):
    """The quaternion of the capture's angles, which are about Z, X and Y."""
    (sz, cz), (sx, cx), (sy, cy) = ((math.sin(half), math.cos(half))
                                    for half in (math.radians(angle) / 2 for angle in degrees))
    return (cz * sx * cy - sz * cx * sy, cz * cx * sy + sz * sx * cy,
            sz * cx * cy + cz * sx * sy, cz * cx * cy - sz * sx * sy)


def nodes_of(hierarchy):
    nodes, above = [], []
    for name, offset in re.findall(r"(\S+)\s*\{\s*OFFSET(.*)|\}", hierarchy):
        if not name:
            above.pop()
            continue
        if above:
            above[-1].setdefault("children", []).append(len(nodes))
        nodes.append({"name": name, "translation": [float(word) for word in offset.split()]})
        above.append(nodes[-1])
    return nodes


def glb_of(bvh):
    hierarchy, motion = bvh.split("Frame Time:")
    (step,), *rows = ([float(word) for word in line.split()] for line in motion.splitlines())
    nodes = nodes_of(hierarchy)
    joints = [index for index, node in enumerate(nodes) if node["name"] != "Site"]
    targets = [(0, "translation")] + [(joint, "rotation") for joint in joints]
    arrays = [[[frame * step] for frame in range(len(rows))], [row[:3] for row in rows]]
    arrays += [[turn_of(row[at:at + 3]) for row in rows] for at in range(3, len(rows[0]), 3)]
    keys, accessors = b"", []
    for array in arrays:
        width = len(array[0])
        accessors.append({"bufferView": 0, "byteOffset": len(keys), "componentType": 5126,
                          "count": len(array), "type": f"VEC{width}" if width > 1 else "SCALAR"})
        keys += b"".join(struct.pack(f"<{width}f", *element) for element in array)
    text = json.dumps({
        "asset": {"version": "2.0"}, "nodes": nodes, "skins": [{"joints": joints}],
        "accessors": accessors, "buffers": [{"byteLength": len(keys)}],
        "bufferViews": [{"buffer": 0, "byteLength": len(keys)}],
        "animations": [{
            "samplers": [{"input": 0, "output": index} for index in range(1, len(arrays))],
            "channels": [{"sampler": index, "target": {"node": node, "path": path}}
                         for index, (node, path) in enumerate(targets)]}]}).encode()
    text += b" " * (-len(text) % 4)
    chunks = b"".join(struct.pack("<I4s", len(chunk), kind) + chunk
                      for kind, chunk in ((b"JSON", text), (b"BIN", keys)))
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def write_clips(folder):
    head, frames = re.split(r"(?<=\n)(?=Frame Time)", CAPTURE.read_text())
    head = re.sub(r"Frames:.*", f"Frames: {FRAMES}", head)
    for name in ("slash.bvh", "CLIP.bvh"):
        (folder / name).write_text(head + "".join(frames.splitlines(True)[:1 + FRAMES]))
    (folder / "knight.glb").write_bytes(glb_of((folder / "slash.bvh").read_text()))


def write_curves(folder):
    (folder / "copied.txt").write_text("(Keys=((Value=0.2),(Time=150,Value=1)))\n")
    (folder / "stride.csv").write_text("0,0.2\n150,1\n")


def write_secrets(folder):
    run("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
        "-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1",
        "-keyout", folder / "key.pem", "-out", folder / "cert.pem")
    shutil.copy(folder / "cert.pem", folder / "ca.pem")
    token = secrets.token_hex(16)
    (folder / "on-call.token").write_text(token)
    (folder / "sample-tokens.txt").write_text(f"tools on-call {token}\n")


def furnish(folder):
    copy_checkout(folder)
    write_clips(folder)
    write_curves(folder)
    write_secrets(folder)
