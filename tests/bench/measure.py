"""Takes the benchmark's figures. docs/measurements.md gives the method."""
import collections
import json
import sys

from programs import Failure, allocations_in, instructions_in, output_of, under_callgrind

HERTZ = 60
TIMED_FRAMES = 90
TAPE_FRAMES = TIMED_FRAMES + 100  # enough for any world's warm-up

Workload = collections.namedtuple("Workload", "connections characters contenders hertz frames",
                                  defaults=(HERTZ, TIMED_FRAMES))

EVERYONE = ("sixphased", "grpc++", "floor", "core")
WORKLOADS = {
    "100x1": Workload(100, 1, EVERYONE),
    "10x100": Workload(10, 100, EVERYONE),
    # The same ticks a second as the one before, from ten times as many sessions.
    "100x100-slow": Workload(100, 100, ("sixphased",), HERTZ // 10, TIMED_FRAMES // 10),
    "100x100": Workload(100, 100, ("sixphased",)),
}
IDLE_CONNECTIONS = 500
WEIGHED_WORLDS = 100
COUNTED_CHARACTERS = 100
COUNTED_FRAMES = (360, 600)  # by the first, every character has been through the whole motion


def say(progress):
    print(f"bench: {progress}", file=sys.stderr, flush=True)


def record_tape(programs, folder, characters):
    with programs.serving("sixphased", flags=["--record", folder]) as server:
        output_of(programs.probe, "game", server.address, characters, TAPE_FRAMES)
    return next(folder.glob("*.sixrec"))


def run_trial(programs, contender, tapes, workload):
    load = (tapes[workload.characters], workload.connections, workload.frames, workload.hertz)
    if contender == "core":
        return json.loads(output_of(programs.probe, "core", *load))
    with programs.serving(contender) as server:
        job = "plain" if contender == "floor" else "grpc"
        return programs.probe_server(server, job, *load, server.address, server.pid)


def run_round(programs, tapes, number):
    """Each round starts with another contender, so that none always follows the same one."""
    trials = {}
    for name, workload in WORKLOADS.items():
        contenders = workload.contenders
        first = number % len(contenders)
        trials[name] = {
            contender: run_trial(programs, contender, tapes, workload)
            for contender in contenders[first:] + contenders[:first]
        }
        digests = {trial.pop("digest", 0) for trial in trials[name].values()} - {0}
        if len(digests) != 1:
            raise Failure(f"sixphased and grpc++ gave different events for {name}")
    return trials


def measure_idle(programs, name):
    with programs.serving(name) as server:
        alone = server.private_kib()
        held = programs.probe_server(server, "idle", server.address, IDLE_CONNECTIONS)
    return {"server_kib": alone, "connection_kib": (held["private_kib"] - alone) / IDLE_CONNECTIONS}


def measure_session(programs, tapes):
    """What more characters add to as many worlds. In a run of one frame, no backlog adds to it."""
    few, many = min(tapes), max(tapes)
    small, large = (
        run_trial(programs, "sixphased", tapes, Workload(WEIGHED_WORLDS, size, (), frames=1))
        for size in (few, many))
    return (large["private_kib"] - small["private_kib"]) / (WEIGHED_WORLDS * (many - few))


def count_work(programs, folder):
    """Starting and stopping cost the same in a short run and a long one, and so drop out."""
    files = {side: folder / f"{side}.callgrind" for side in ("server", "sdk", "local")}
    totals = []
    for frames in COUNTED_FRAMES:
        with programs.serving("sixphased", wrapper=under_callgrind(files["server"])) as server:
            output_of(*under_callgrind(files["sdk"]), programs.probe, "game", server.address,
                      COUNTED_CHARACTERS, frames)
        output_of(*under_callgrind(files["local"]), programs.probe, "game", "in-process",
                  COUNTED_CHARACTERS, frames)
        totals.append({side: (instructions_in(file), allocations_in(file))
                       for side, file in files.items()})
    short, long = totals
    frames = COUNTED_FRAMES[1] - COUNTED_FRAMES[0]
    return {
        "instructions": {side: (long[side][0] - short[side][0]) / (frames * COUNTED_CHARACTERS)
                         for side in files},
        "allocations": {side: (long[side][1] - short[side][1]) / frames for side in files},
    }


def find_capacity(programs):
    with programs.serving("sixphased") as server:
        found = json.loads(output_of(
            programs.sixphase, "load", "--server", server.address, "--find-capacity", "--json",
            "--characters", 5000, "--connections", 50, "--seconds", 2))
    return {"characters": found["capacity"], "limited_by": found["limited_by"]}


def measure(programs, folder, round_count):
    tapes = {size: record_tape(programs, folder / f"tape-{size}", size)
             for size in {workload.characters for workload in WORKLOADS.values()}}
    rounds = []
    for number in range(round_count):
        say(f"round {number + 1} of {round_count}")
        rounds.append(run_round(programs, tapes, number))
    say("memory and instructions")
    idle = {name: measure_idle(programs, name) for name in ("sixphased", "grpc++")}
    session = measure_session(programs, tapes)
    counts = count_work(programs, folder)
    say("capacity")
    return {"rounds": rounds, "idle": idle, "session_kib": session, **counts,
            "capacity": find_capacity(programs)}
