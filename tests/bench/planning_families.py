"""Seeded planning problems in ten classical families, on which to measure the planner."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random


@dataclass
class Problem:
    actions: list[str]
    objects: dict[str, list[str]]  # by type
    start: list[str]
    goal: list[str]

    def has_costs(self) -> bool:
        return any("total-cost" in each for each in self.actions)


def action(head: str, needs: str, effects: str, cost: str = "") -> str:
    """`head` is the name and the parameters. Commas part the atoms, and a minus negates one."""

    def conjunction(atoms: str) -> str:
        return " ".join(f"(not ({atom[1:]}))" if atom[0] == "-" else f"({atom})" for atom in atoms.split(", "))

    name, parameters = head.split(" ", 1)
    charge = f" (increase (total-cost) {cost})" if cost else ""
    return (f"(:action {name} :parameters ({parameters})\n  :precondition (and {conjunction(needs)})\n"
            f"  :effect (and {conjunction(effects)}{charge}))")


def names(stem: str, count: int) -> list[str]:
    return [f"{stem}{number}" for number in range(count)]


def scattered(rng: Random, predicate: str, things: Iterable[str], places: list[str]) -> list[str]:
    return [f"{predicate} {thing} {rng.choice(places)}" for thing in things]


def chain(predicate: str, items: list[str]) -> list[str]:
    return [f"{predicate} {a} {b}" for a, b in itertools.pairwise(items)]


def roads(rng: Random, places: list[str]) -> dict[tuple[str, str], int]:
    """The lengths of two-way roads. Each place joins the two nearest before it, so all are connected."""
    points = {place: (rng.uniform(0, 100), rng.uniform(0, 100)) for place in places}
    lengths = {}
    for number, a in enumerate(places):
        for length, b in sorted((math.dist(points[a], points[b]), b) for b in places[:number])[:2]:
            lengths[a, b] = lengths[b, a] = math.ceil(length)
    return lengths


def logistics(rng: Random, size: int) -> Problem:
    towns = [names(f"town{number}-", 3) for number in range(2 + size)]
    places, airports = sum(towns, []), [town[0] for town in towns]
    vans, planes, parcels = names("van", len(towns)), names("plane", 1 + size // 2), names("parcel", 6 * size)
    ranges = dict(zip(vans, towns)) | {plane: airports for plane in planes}
    return Problem(
        [action("go ?v - vehicle ?a ?b - place", "stands ?v ?a, serves ?v ?b", "-stands ?v ?a, stands ?v ?b"),
         action("load ?p - parcel ?v - vehicle ?a - place", "stands ?v ?a, lies ?p ?a", "-lies ?p ?a, in ?p ?v"),
         action("unload ?p - parcel ?v - vehicle ?a - place", "stands ?v ?a, in ?p ?v", "-in ?p ?v, lies ?p ?a")],
        {"place": places, "vehicle": vans + planes, "parcel": parcels},
        [f"serves {v} {place}" for v in ranges for place in ranges[v]]
        + [f"stands {v} {rng.choice(ranges[v])}" for v in ranges] + scattered(rng, "lies", parcels, places),
        scattered(rng, "lies", parcels, places))


def depots(rng: Random, size: int) -> Problem:
    yards, trucks, crates = names("yard", 3 + size // 2), names("truck", 2), names("crate", 3 + 2 * size)
    pallets = dict(zip(names("pallet", 3 + size), itertools.cycle(yards)))

    def stacks() -> list[str]:
        tops = {pallet: pallet for pallet in pallets}
        atoms = []
        for crate in rng.sample(crates, len(crates)):
            pallet = rng.choice(list(pallets))
            atoms += [f"on {crate} {tops[pallet]}", f"lies {crate} {pallets[pallet]}"]
            tops[pallet] = crate
        return atoms + [f"clear {top}" for top in tops.values()]

    return Problem(
        [action("drive ?t - truck ?a ?b - yard", "stands ?t ?a", "-stands ?t ?a, stands ?t ?b"),
         action("lift ?c ?s - box ?y - yard", "idle ?y, lies ?c ?y, on ?c ?s, clear ?c",
                "-idle ?y, -lies ?c ?y, -on ?c ?s, -clear ?c, clear ?s, hangs ?c ?y"),
         action("lower ?c ?s - box ?y - yard", "hangs ?c ?y, lies ?s ?y, clear ?s",
                "idle ?y, lies ?c ?y, on ?c ?s, clear ?c, -clear ?s, -hangs ?c ?y"),
         action("load ?c - box ?t - truck ?y - yard", "hangs ?c ?y, stands ?t ?y", "-hangs ?c ?y, idle ?y, in ?c ?t"),
         action("unload ?c - box ?t - truck ?y - yard", "in ?c ?t, stands ?t ?y, idle ?y",
                "hangs ?c ?y, -idle ?y, -in ?c ?t")],
        {"yard": yards, "truck": trucks, "box": crates + list(pallets)},
        stacks() + [f"lies {p} {yard}" for p, yard in pallets.items()] + [f"idle {yard}" for yard in yards]
        + scattered(rng, "stands", trucks, yards),
        [atom for atom in stacks() if atom.startswith("on ")])


def satellite(rng: Random, size: int) -> Problem:
    crafts, sensors = names("craft", 1 + size), names("sensor", 2 + 2 * size)
    stars, bands = names("star", 8 * size), names("band", 4)
    return Problem(
        [action("slew ?c - craft ?a ?b - star", "faces ?c ?a", "-faces ?c ?a, faces ?c ?b"),
         action("start ?s - sensor ?c - craft", "has ?c ?s, spare ?c", "-spare ?c, live ?s, -tuned ?s"),
         action("stop ?s - sensor ?c - craft", "has ?c ?s, live ?s", "spare ?c, -live ?s"),
         action("tune ?s - sensor ?c - craft ?a - star", "has ?c ?s, live ?s, guide ?s ?a, faces ?c ?a", "tuned ?s"),
         action("shoot ?s - sensor ?c - craft ?a - star ?b - band",
                "has ?c ?s, live ?s, tuned ?s, sees ?s ?b, faces ?c ?a", "shot ?a ?b")],
        {"craft": crafts, "sensor": sensors, "star": stars, "band": bands},
        [f"has {c} {s}" for s, c in zip(sensors, itertools.cycle(crafts))] + [f"spare {c}" for c in crafts]
        + [f"sees {s} {b}" for s, b in zip(sensors, itertools.cycle(bands))] + scattered(rng, "sees", sensors, bands)
        + scattered(rng, "guide", sensors, stars) + scattered(rng, "faces", crafts, stars),
        scattered(rng, "shot", stars, bands) + scattered(rng, "faces", crafts[::2], stars))


def rovers(rng: Random, size: int) -> Problem:
    sites, fleet, kinds = names("site", 7 * size), names("rover", 1 + size), names("kind", 3)
    paths = roads(rng, sites)
    wanted = [f"{site} {rng.choice(kinds)}" for site in rng.sample(sites, 5 * size)]
    return Problem(
        [action("roll ?r - rover ?a ?b - site", "stands ?r ?a, path ?a ?b", "-stands ?r ?a, stands ?r ?b"),
         action("dig ?r - rover ?a - site ?k - kind", "stands ?r ?a, holds ?a ?k, tests ?r ?k, empty ?r",
                "-holds ?a ?k, -empty ?r, knows ?r ?a ?k"),
         action("tip ?r - rover", "-empty ?r", "empty ?r"),
         action("send ?r - rover ?a ?b - site ?k - kind", "knows ?r ?a ?k, stands ?r ?b, signal ?b", "sent ?a ?k")],
        {"site": sites, "rover": fleet, "kind": kinds},
        [f"path {a} {b}" for a, b in paths] + [f"holds {each}" for each in wanted]
        + [f"tests {rng.choice(fleet)} {kind}" for kind in kinds] + scattered(rng, "tests", fleet, kinds)
        + [f"signal {site}" for site in rng.sample(sites, size)] + scattered(rng, "stands", fleet, sites),
        [f"sent {each}" for each in wanted])


def transport(rng: Random, size: int) -> Problem:
    places, trucks, parcels = names("place", 7 * size), names("truck", 2 + size // 3), names("parcel", 4 * size)
    counts, lengths = names("n", 4), roads(rng, places)
    handling = "?p - parcel ?t - truck ?a - place ?m ?n - count"
    return Problem(
        [action("drive ?t - truck ?a ?b - place", "stands ?t ?a, road ?a ?b", "-stands ?t ?a, stands ?t ?b",
                "(length ?a ?b)"),
         action(f"load {handling}", "stands ?t ?a, lies ?p ?a, bears ?t ?m, next ?m ?n",
                "-lies ?p ?a, in ?p ?t, -bears ?t ?m, bears ?t ?n", "1"),
         action(f"unload {handling}", "stands ?t ?a, in ?p ?t, bears ?t ?n, next ?m ?n",
                "lies ?p ?a, -in ?p ?t, bears ?t ?m, -bears ?t ?n", "1")],
        {"place": places, "truck": trucks, "parcel": parcels, "count": counts},
        [atom for (a, b), length in lengths.items() for atom in (f"road {a} {b}", f"= (length {a} {b}) {length}")]
        + chain("next", counts) + [f"bears {truck} n0" for truck in trucks]
        + scattered(rng, "stands", trucks, places) + scattered(rng, "lies", parcels, places),
        scattered(rng, "lies", parcels, places))


def visitall(rng: Random, size: int) -> Problem:
    rows = [names(f"cell{number}-", 4 * size) for number in range(4 * size)]
    cells = sum(rows, [])
    lines = rows + [list(column) for column in zip(*rows)]
    first = rng.choice(cells)
    return Problem(
        [action("step ?a ?b - cell", "here ?a, beside ?a ?b", "-here ?a, here ?b, seen ?b")],
        {"cell": cells},
        [atom for line in lines for atom in chain("beside", line) + chain("beside", line[::-1])]
        + [f"here {first}", f"seen {first}"],
        [f"seen {cell}" for cell in cells if rng.random() < 0.9])


def zenotravel(rng: Random, size: int) -> Problem:
    cities, planes, people = names("city", 3 + 2 * size), names("plane", 1 + size // 2), names("person", 5 * size)
    levels = names("level", 5)
    return Problem(
        [action("board ?p - person ?v - plane ?a - city", "stands ?v ?a, waits ?p ?a", "-waits ?p ?a, in ?p ?v"),
         action("alight ?p - person ?v - plane ?a - city", "stands ?v ?a, in ?p ?v", "waits ?p ?a, -in ?p ?v"),
         action("fly ?v - plane ?a ?b - city ?m ?n - level", "stands ?v ?a, fuel ?v ?n, next ?m ?n",
                "-stands ?v ?a, stands ?v ?b, -fuel ?v ?n, fuel ?v ?m"),
         action("refuel ?v - plane ?m ?n - level", "fuel ?v ?m, next ?m ?n", "-fuel ?v ?m, fuel ?v ?n")],
        {"city": cities, "plane": planes, "person": people, "level": levels},
        chain("next", levels) + scattered(rng, "fuel", planes, levels) + scattered(rng, "stands", planes, cities)
        + scattered(rng, "waits", people, cities),
        scattered(rng, "waits", people, cities))


def driverlog(rng: Random, size: int) -> Problem:
    places, parcels = names("place", 4 * size), names("parcel", 4 * size)
    trucks, drivers = names("truck", 2 + size // 2), names("driver", 2 + size // 3)
    return Problem(
        [action("walk ?d - driver ?a ?b - place", "waits ?d ?a, path ?a ?b", "-waits ?d ?a, waits ?d ?b"),
         action("enter ?d - driver ?t - truck ?a - place", "waits ?d ?a, stands ?t ?a, free ?t",
                "-waits ?d ?a, -free ?t, drives ?d ?t"),
         action("leave ?d - driver ?t - truck ?a - place", "drives ?d ?t, stands ?t ?a",
                "waits ?d ?a, free ?t, -drives ?d ?t"),
         action("drive ?d - driver ?t - truck ?a ?b - place", "drives ?d ?t, stands ?t ?a, road ?a ?b",
                "-stands ?t ?a, stands ?t ?b"),
         action("load ?p - parcel ?t - truck ?a - place", "stands ?t ?a, lies ?p ?a", "-lies ?p ?a, in ?p ?t"),
         action("unload ?p - parcel ?t - truck ?a - place", "stands ?t ?a, in ?p ?t", "lies ?p ?a, -in ?p ?t")],
        {"place": places, "parcel": parcels, "truck": trucks, "driver": drivers},
        [f"{way} {a} {b}" for way in ("road", "path") for a, b in roads(rng, places)]
        + [f"free {truck}" for truck in trucks] + scattered(rng, "stands", trucks, places)
        + scattered(rng, "waits", drivers, places) + scattered(rng, "lies", parcels, places),
        scattered(rng, "lies", parcels, places) + scattered(rng, "stands", trucks, places)
        + scattered(rng, "waits", drivers, places))


def parking(rng: Random, size: int) -> Problem:
    """A car is at a kerb, or beside a car that is."""
    kerbs = names("kerb", 4 + size)
    cars = names("car", 2 * len(kerbs) - 2)

    def layout() -> list[str]:
        order = rng.sample(cars, len(cars))
        inner, outer = order[:len(kerbs)], order[len(kerbs):]
        return ([f"by {car} {place}" for car, place in zip(order, kerbs + inner)]
                + [f"firm {each}" for each in kerbs + inner] + [f"clear {car}" for car in inner[len(outer):] + outer])

    needs, effects = "by ?c ?a, clear ?c, clear ?b, firm ?b", "-by ?c ?a, by ?c ?b, clear ?a, -clear ?b"
    return Problem(
        [action("park ?c ?a ?b - spot", f"{needs}, kerb ?b", f"{effects}, firm ?c"),
         action("double-park ?c ?a ?b - spot", f"{needs}, -kerb ?b, -= ?c ?b", f"{effects}, -firm ?c")],
        {"spot": kerbs + cars}, layout() + [f"kerb {kerb}" for kerb in kerbs],
        [atom for atom in layout() if atom.startswith("by ")])


def barman(rng: Random, size: int) -> Problem:
    """Two hands mix each drink from two spirits. What has been used must be washed, which takes both hands."""
    spirits, drinks, glasses = names("spirit", 4), names("drink", 2 * size), names("glass", 2 * size + 1)
    hands, both = "?h ?o - hand", "-= ?h ?o, free ?o"
    recipes = [f"recipe {drink} {' '.join(rng.sample(spirits, 2))}" for drink in drinks]
    return Problem(
        [action("grip ?h - hand ?c - cup", "free ?h, down ?c", "-free ?h, -down ?c, grips ?h ?c", "1"),
         action("put ?h - hand ?c - cup", "grips ?h ?c", "free ?h, down ?c, -grips ?h ?c", "1"),
         action(f"fill {hands} ?c - cup ?l - liquid", f"grips ?h ?c, {both}, glass ?c, clean ?c, tap ?l",
                "-clean ?c, has ?c ?l", "10"),
         action("drain ?h - hand ?c - cup ?l - liquid", "grips ?h ?c, has ?c ?l", "-has ?c ?l, dirty ?c", "1"),
         action(f"wash {hands} ?c - cup", f"grips ?h ?c, {both}, dirty ?c", "-dirty ?c, clean ?c", "1"),
         action("pour ?h - hand ?c ?d - cup ?l - liquid", "grips ?h ?c, has ?c ?l, clean ?d",
                "-has ?c ?l, dirty ?c, -clean ?d, has ?d ?l", "1"),
         action("mix ?h - hand ?c ?s - cup ?l ?a ?b - liquid",
                "grips ?h ?c, has ?c ?b, has ?s ?a, shaker ?s, recipe ?l ?a ?b",
                "-has ?c ?b, dirty ?c, -has ?s ?a, unshaken ?s ?l", "1"),
         action(f"shake {hands} ?s - cup ?l - liquid", f"grips ?h ?s, {both}, unshaken ?s ?l",
                "-unshaken ?s ?l, has ?s ?l", "1")],
        {"hand": ["left", "right"], "cup": glasses + ["tin"], "liquid": spirits + drinks},
        ["free left", "free right", "shaker tin"] + recipes + [f"tap {spirit}" for spirit in spirits]
        + [f"glass {glass}" for glass in glasses]
        + [f"{state} {cup}" for cup in glasses + ["tin"] for state in ("down", "clean")],
        [f"has {glass} {drink}" for glass, drink in zip(glasses, rng.sample(drinks, len(drinks)))])


FAMILIES: list[Callable[[Random, int], Problem]] = [
    logistics, depots, satellite, rovers, transport, visitall, zenotravel, driverlog, parking, barman]
