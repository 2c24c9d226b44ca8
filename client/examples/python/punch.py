"""Streams two made-up punches to Sixphase with stock grpcio, and prints what comes back.

The first teaches the server where the hit is, and the second gets its window.

On Debian it needs python3-grpcio, python3-protobuf and protobuf-compiler-grpc. In this folder,
generate the stubs from the installed protos, and run it:

    protos=/usr/share/sixphase/proto    # or the proto/ of a checkout
    protoc -I"$protos" --python_out=. --grpc_python_out=. \\
        --plugin=protoc-gen-grpc_python="$(command -v grpc_python_plugin)" \\
        "$protos"/sixphase/v1/*.proto
    sixphased &
    python3 punch.py [ADDRESS]
"""

import sys
from collections.abc import Iterator

import grpc
from sixphase.v1.analyzer_pb2 import Tick, TickReply
from sixphase.v1.analyzer_pb2_grpc import AnalyzerStub
from sixphase.v1.command_pb2 import (BOUNDARY_KIND_END_ACTION, BOUNDARY_KIND_START_ACTION,
                                     Boundary, Command, Locomotion, Open, Snapshot)
from sixphase.v1.event_pb2 import RefusalCode
from sixphase.v1.profile_pb2 import ControlPoint, Profile, Region

BOXER = 7  # any id of the game's own
HERTZ = 60
PUNCHES = 2  # one a second
BOUNDARIES = {0: Boundary(kind=BOUNDARY_KIND_START_ACTION, context="jab"),
              50: Boundary(kind=BOUNDARY_KIND_END_ACTION)}  # by the frame of each second


def ease(progress: float) -> float:
    progress = min(max(progress, 0), 1)
    return progress**2 * (3 - 2 * progress)


def pose(frame: int, bone: str = "hand_r") -> Command:
    """The fist goes 50 cm forward from 0.1 to 0.25 s into each punch, and comes back slowly."""
    at = frame % HERTZ / HERTZ
    reach = 20 + 50 * (ease((at - 0.1) / 0.15) - ease((at - 0.3) / 0.45))
    snapshot = Snapshot(time=frame / HERTZ, bone_names=[bone], positions=[reach, 20, 135])
    return Command(character=BOXER, snapshot=snapshot)


def ticks() -> Iterator[Tick]:
    """Time is the snapshots' own, so a recording need not be sent at its pace."""
    arm = Region(name="right_arm", points=[ControlPoint(bone="hand_r")])
    yield Tick(profiles=[Profile(name="boxer", regions=[arm])],
               commands=[Command(character=BOXER, open=Open(profile="boxer"))])

    for frame in range(PUNCHES * HERTZ):
        if boundary := BOUNDARIES.get(frame % HERTZ):
            yield Tick(commands=[Command(character=BOXER, boundary=boundary), pose(frame)])
        else:
            yield Tick(commands=[pose(frame)])

    # A mistake is refused, and the commands around it still run.
    giant_walk = Locomotion(speed=300, gait=1, scale=3)
    yield Tick(commands=[pose(PUNCHES * HERTZ, bone="hand_l"),
                         Command(character=BOXER, locomotion=giant_walk)])


def show(reply: TickReply) -> None:
    for refusal in reply.refusals:
        print(f"{RefusalCode.Name(refusal.code)}: {refusal.message}")
    for window in reply.hit_windows:
        print(f"{window.context}: {window.region}'s hitbox {'on' if window.open else 'off'}"
              f" at {window.time:.2f} s")
    for play_rate in reply.play_rates:
        print(f"walk: play it at rate {play_rate.rate:.2f}")


def main(address: str = "127.0.0.1:7466") -> None:
    with grpc.insecure_channel(address) as channel:
        try:
            for reply in AnalyzerStub(channel).Stream(ticks()):
                show(reply)
        except grpc.RpcError as error:
            sys.exit(f"punch: {address}: {error.details()}")


if __name__ == "__main__":
    main(*sys.argv[1:2])
