"""Made-up corpora in two styles. Each document has a name of its own, which its title repeats."""

import json
import random

THINGS = "pump valve engine boiler cable filter sensor router printer kettle".split()
STATES = "noisy slow broken leaking stuck".split()
ACTS = "buys sells opens closes builds".split()
PLACES = "plant mine store depot office".split()


def name(rng):
    return "".join(rng.choice("bdgklmnprstvz") + rng.choice("aeiou") for _ in range(4)).title()


def news(count, seed=0):
    rng, rows = random.Random(seed), []
    for _ in range(count):
        firm, act, place = name(rng), rng.choice(ACTS), rng.choice(PLACES)
        opening = rng.choice(["", "Today ", "After long talks, ", f"Says {name(rng)}: "])
        text = f"{opening}the firm {firm} {act} a {place} in the north. Shares rose on the news."
        rows.append({"title": f"{firm} {act} {place}".upper(), "text": text[0].upper() + text[1:]})
    return rows


def tickets(count, seed=1):
    rng, rows = random.Random(seed), []
    for _ in range(count):
        make, thing, state = name(rng), rng.choice(THINGS), rng.choice(STATES)
        text = f"We got a {make} {thing} last year. Why is the {thing} {state}? Thanks a lot."
        rows.append({"title": f"{make} {thing} is {state}", "text": text})
    return rows


def write(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def write_splits(folder, rows, held_out=11):
    """11 is no multiple of 8, which fairseq's batching would round down."""
    write(folder / "test.jsonl", rows[:held_out])
    write(folder / "valid.jsonl", rows[held_out : 2 * held_out])
    write(folder / "train.jsonl", rows[2 * held_out :])
    return folder
