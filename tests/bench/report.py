"""The benchmark's figures beside their targets, as Markdown tables."""
import math
import statistics

from measure import HERTZ, WORKLOADS


def spread(values):
    return {"median": statistics.median(values), "low": min(values), "high": max(values)}


def row(what, values, unit, at_most=None, at_least=None):
    figure = spread(values)
    if at_least is None:
        holds, target = figure["median"] <= at_most, f"at most {at_most:,}" if at_most else "none"
    else:
        holds, target = figure["median"] >= at_least, f"at least {at_least:,}"
    return {"what": what, **figure, "unit": unit, "target": target, "holds": holds}


def cpu_rows(rounds):
    """A ratio is taken within each round, whose trials met much the same machine."""
    def cpu(workload, contender):
        return [trials[workload][contender]["cpu_us"] for trials in rounds]

    def overhead(workload, contender):
        pairs = zip(cpu(workload, contender), cpu(workload, "core"))
        return [whole - core for whole, core in pairs]

    def ratios(ours, theirs):
        return [one / other for one, other in zip(ours, theirs)]

    ours, floor = overhead("10x100", "sixphased"), cpu("10x100", "floor")
    less_core = "CPU a tick less the core's"
    return [
        row(f"{less_core}, 100 characters a connection",
            ratios(ours, overhead("10x100", "grpc++")), "of grpc++", 0.6),
        row("The same", ratios(ours, floor), "times the floor", 1.5),
        row(f"{less_core}, 1 character a connection",
            ratios(overhead("100x1", "sixphased"), cpu("100x1", "floor")), "times the floor", 1.25),
        row("CPU a tick in all, 100 characters a connection",
            ratios(cpu("10x100", "sixphased"), floor), "times the floor", 2),
        row("CPU a character with 10,000, against 1,000",
            ratios(cpu("100x100-slow", "sixphased"), cpu("10x100", "sixphased")), "times", 1.3),
    ]


def target_rows(figures):
    idle, counts, capacity = figures["idle"], figures["instructions"], figures["capacity"]
    limit = f", limited by the {capacity['limited_by']}" if capacity["limited_by"] else ""
    return cpu_rows(figures["rounds"]) + [
        row("Server, for a snapshot and a play rate", [counts["server"]], "instructions", 4000),
        row("SDK, for the same with its replies", [counts["sdk"]], "instructions", 1500),
        row("In process, for the same", [counts["local"]], "instructions", 3400),
        row("Memory a session", [figures["session_kib"]], "KiB", 4),
        row("Memory an idle connection", [idle["sixphased"]["connection_kib"]], "KiB", 32),
        row("Private memory of an idle server", [idle["sixphased"]["server_kib"] / 1024], "MiB", 4),
        row("Allocations in a steady frame: server, SDK and in process",
            [sum(max(count, 0) for count in figures["allocations"].values())], "a frame", 0),
        row("Capacity at 60 Hz, with p99 within a frame", [capacity["characters"] or 0],
            f"characters{limit}", at_least=10000),
    ]


def number(value):
    """With three significant digits, or all of a larger whole number's."""
    decimals = 2 - math.floor(math.log10(abs(value))) if value else 0
    return f"{value:,.{min(max(decimals, 0), 3)}f}"


def with_range(figure):
    if figure["low"] == figure["high"]:
        return number(figure["median"])
    return f"{number(figure['median'])} ({number(figure['low'])} to {number(figure['high'])})"


def table(heads, rows):
    lines = ["| " + " | ".join(cells) + " |" for cells in [heads, *rows]]
    return "\n".join([lines[0], "|---" * len(heads) + "|", *lines[1:]])


def trial_cells(rounds, name, contender):
    workload = WORKLOADS[name]
    trials = [trials[name][contender] for trials in rounds]
    medians = [number(statistics.median(trial[key] for trial in trials)) if key in trials[0] else ""
               for key in ("p50_ms", "p90_ms", "p99_ms", "private_kib")]
    pace = "" if workload.hertz == HERTZ else f", at {workload.hertz} Hz"
    return [f"{workload.connections} × {workload.characters}{pace}", contender,
            with_range(spread([trial["cpu_us"] for trial in trials])), *medians]


def markdown(figures):
    targets = table(["What", "Measured", "Target", ""], [
        [each["what"], f"{with_range(each)} {each['unit']}", each["target"],
         "holds" if each["holds"] else "misses"] for each in target_rows(figures)])
    trials = table(
        ["Connections × characters", "Server", "CPU a tick, µs", "p50, ms", "p90, ms", "p99, ms",
         "Memory, KiB"],
        [trial_cells(figures["rounds"], name, contender)
         for name, workload in WORKLOADS.items() for contender in workload.contenders])
    idle = table(["Server", "Idle, KiB", "An idle connection, KiB"], [
        [name, number(memory["server_kib"]), number(memory["connection_kib"])]
        for name, memory in figures["idle"].items()])
    return "\n\n".join([targets, trials, idle])
