"""Settle what one entry's header leaves open by looking at the entries around it."""

import re

from eos_core import HAN
from eos_resume.language import vocabulary as words
from eos_resume.parsing.boundaries import Block
from eos_resume.resume import Entry


def follow_order(entries: list[tuple[Entry, Block]]) -> None:
    """Where no word tells the role from the employer, take them in the order of the others."""
    unsure, votes = [], 0
    for entry, block in entries:
        if entry.role and entry.organization and not entry.name:
            text = " ".join(line.text for line in block.header)
            is_role = words.DEGREE if entry.type == "education" else words.ROLE
            if is_role.search(entry.role) or words.names_organization(entry.organization):
                votes += 1 if text.find(entry.role[:8]) < text.find(entry.organization[:8]) else -1
            else:
                unsure.append(entry)
    for entry in unsure if votes > 0 else ():
        entry.role, entry.organization = entry.organization, entry.role


def follow_places(entries: list[Entry]) -> None:
    """Where other entries give a place, a name that is left over is a town that we don't know."""
    for entry in entries if any(entry.place for entry in entries) else ():
        facts, _, last = entry.context.rpartition(" · ")
        is_town = words.could_be_town(last) or re.fullmatch(f"[{HAN}]{{2}}市?", last)
        if is_town and not (entry.place or words.is_terms(last) or words.names_entry(last)):
            entry.context, entry.place = facts, last


def follow_types(entries: list[Entry]) -> None:
    """With no heading to go by, an entry among jobs is a job, whatever its role is called."""
    if 2 * sum(entry.type == "work" for entry in entries) > len(entries):
        for entry in entries:
            entry.type = "work" if entry.type == "other" else entry.type


def share_employers(entries: list[tuple[Entry, Block]]) -> list[Entry]:
    """Give each role the employer that is named once, above all the roles held there."""
    kept: list[Entry] = []
    opener: tuple[Entry, Block] | None = None
    for entry, block in entries:
        if opener and not entry.name and _is_under(entry, block, *opener):
            employer = opener[0]
            entry.role = ", ".join(filter(None, (entry.role, entry.organization)))
            entry.organization = employer.organization
            entry.place = entry.place or ("" if employer.role else employer.place)
            if kept[-1] is employer and not employer.role and not employer.bullets:
                # It only introduced the roles, so what it says passes to the first of them.
                kept.pop()
                facts = (employer.description, employer.context, entry.context)
                entry.context = " · ".join(filter(None, facts))
                entry.links += employer.links
        elif _opens_with_employer(entry, block):
            opener = entry, block
        else:
            opener = None
        kept.append(entry)
    return kept


def _opens_with_employer(entry: Entry, block: Block) -> bool:
    first = block.header[0].text
    is_named = bool(entry.organization) and entry.organization[:12] in first and not entry.name
    return is_named and not (entry.role and entry.role[:12] in first)


def _is_under(entry: Entry, block: Block, employer: Entry, above: Block) -> bool:
    if not entry.role:
        return False
    if not entry.organization:
        return True
    # "Engineer, Payments" names a team, if it is set like the roles and not like the employer.
    first = block.header[0]
    if words.names_organization(entry.organization) or entry.type == "education":
        return False
    if entry.organization[:12] not in first.text or entry.role[:12] not in first.text:
        return False
    if not employer.role:
        return not employer.bullets and first.style != above.header[0].style
    is_shorter = len(block.header) < len(above.header)
    return is_shorter and any(line.style == first.style for line in above.header[1:])
