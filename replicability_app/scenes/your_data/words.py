"""What the page says of a comparison: the verdict on all labs, and the remarks on each."""

from replicability_app import text
from replicability_app.data.report import Report
from replicability_app.scenes.shared.planning import supported
from replicability_app.scenes.your_data.group import LabGroup, is_short, largest_certificate
from replicability_app.scenes.your_data.lab_points import Gap
from replicability_app.scenes.your_data.names import listed, shortened

MAX_EPSILON = 1


def doubt(report: Report) -> str:
    """Return what would keep a lab from the guarantee even if it had enough tosses."""
    return "; also, ".join(report.counts.doubt_clauses)


def exclusion(group: LabGroup, lab: int) -> str:
    """Return why a lab is not compared, if it is not."""
    if lab not in group.counts:
        return group.labs[lab].error
    if lab not in group.alike:
        return f"not compared: it {_difference(group, lab, group.alike[0])}"
    return "" if lab in group.compared else "read, and waiting for a certificate in range"


def remarks(group: LabGroup, lab: int) -> list[str]:
    """Return all else that a reader of the lab's answer should know."""
    if lab not in group.counts:
        return []
    said = []
    if group.tied and lab in group.alike:
        said.append(_difference(group, lab, group.unlike[0]))
    if own := [gap for gap in group.gaps if lab in group.across(gap)]:
        other = sum(group.across(own[0])) - lab
        coin = group.coin_names[own[0].axis]
        said.append(f"shares no list with “{group.names[other]}”, because of “{coin}”")
    if lab in group.copies:
        said.append(f"same counts as “{group.names[group.copies[lab]]}”")
    if report := group.reports.get(lab):
        if report.reordered:
            first, second = (report.counts.coins[coin].name for coin in report.reordered)
            said.append(f"rounding puts “{first}” below “{second}”")
        if is_short(report):
            said.append("too few tosses")
        if reason := doubt(report):
            said.append(f"not guaranteed: {reason}")
    if missing := sum(coin.missing for coin in group.counts[lab].coins):
        said.append(f"{missing:,} missing")
    return [*said, *group.counts[lab].notes]


def _difference(group: LabGroup, lab: int, other: int) -> str:
    """Name the coins that only one of two labs has."""
    own, theirs = (
        dict(zip(group.counts[i].keys, group.counts[i].coins, strict=True)) for i in (lab, other)
    )
    extra = [coin.name for key, coin in own.items() if key not in theirs]
    lacking = [coin.name for key, coin in theirs.items() if key not in own]
    cut, name = shortened([*extra, *lacking], 22), group.names[other]
    extra, lacking = cut[: len(extra)], cut[len(extra) :]
    if extra and lacking:
        return f"has {listed(extra)} where “{name}” has {listed(lacking)}"
    if extra:
        return f"has {listed(extra)}, which “{name}” lacks"
    return f"lacks {listed(lacking)}, which “{name}” has"


def nothing_compared(group: LabGroup) -> str:
    if not group.counts:
        return f"No lab could be read. “{group.names[0]}”: {group.labs[0].error}."
    d, agreement = len(group.coins), group.agreement
    return (
        f"The certificate r = {agreement.certificate:,} is out of range: with "
        f"{text.counted(d, 'coin')} and δ = {agreement.delta:g}, it runs from 0 to "
        f"{largest_certificate(d, agreement):,}. Check the r and δ that the labs agreed on."
    )


def own_verdict(group: LabGroup) -> str:
    """Say what the answers show, and then each reason to trust that less."""
    parts = [_finding(group), _reordering(group), _copies(group), _shortage(group)]
    if doubted := [group.names[i] for i in group.unguaranteed if doubt(group.reports[i])]:
        parts.append(f"The reading of {listed(doubted)} is in doubt: see the table.")
    if group.unlike:
        odd = group.unlike[0]
        left_out = text.counted(len(group.unlike), "lab is", "labs are")
        lead = "The labs name different coins" if group.tied else f"{left_out} not compared"
        parts.append(f"{lead}: “{group.names[odd]}” {_difference(group, odd, group.alike[0])}.")
    if unread := [name for i, name in enumerate(group.names) if i not in group.counts]:
        parts.append(f"{listed(unread)} could not be read: see the table.")
    return " ".join(filter(None, parts))


def _finding(group: LabGroup) -> str:
    certified, different = group.agreement.method == "certificate", len(group.compared)
    different -= len(group.copies)
    if group.gaps:
        cause = "too few tosses may be why" if group.short else "a lab had bad luck, which δ allows"
        return f"{_conflict(group, group.gaps[0])} Either the labs' coins differ, or {cause}."
    if different == 1:
        if group.tied:
            return ""
        return f"Read out the fingerprint {group.first.fingerprint}, or add another lab to compare."
    if group.seen == 1:
        return f"All {different} labs agree: {group.first.fingerprint}."
    if certified:
        return (
            f"The labs give {group.seen} answers, where a good certificate very likely gives one. "
            "Their cells touch, so r may be bad for these coins."
        )
    return (
        f"The labs give {group.seen} answers, and one truth's list, of at most "
        f"d+1 = {len(group.coins) + 1}, can hold them all."
    )


def _conflict(group: LabGroup, gap: Gap) -> str:
    low, high = (
        f"“{group.names[i]}” answers {text.number(group.reports[i].estimate[gap.axis], 4)}"
        for i in group.across(gap)
    )
    others = len(group.gaps) - 1
    more = f" (and {text.counted(others, 'more coin conflicts', 'more coins conflict')})"
    return (
        f"No single truth's list holds these answers: for the coin “{group.coin_names[gap.axis]}”, "
        f"{low} and {high}{more if others else ''}."
    )


def _reordering(group: LabGroup) -> str:
    for i, report in group.compared.items():
        if report.reordered:
            return f"Rounding changed the coins' order in “{group.names[i]}”: {report.reordering}."
    return ""


def _copies(group: LabGroup) -> str:
    if not group.copies:
        return ""
    copy, original = next(iter(group.copies.items()))
    if len(group.copies) > 1:
        names = listed([group.names[i] for i in group.copies])
        return f"{names} repeat other labs' counts exactly, so they are no further evidence."
    return (
        f"“{group.names[copy]}” has exactly the counts of “{group.names[original]}”: it may be a "
        "copy, so it is no further evidence."
    )


def _shortage(group: LabGroup) -> str:
    if not group.short:
        return ""
    fewest = group.shortest
    epsilon = fewest.supported_epsilon
    support = f"enough for ε = {epsilon:g}, had that been agreed beforehand"
    if epsilon > MAX_EPSILON:
        support = f"too few for any ε up to {MAX_EPSILON}: it supports only ε = {epsilon:g}"
    return (
        f"Too few tosses in {listed([group.names[i] for i in group.short])}: the guarantee needs "
        f"{fewest.tosses_needed:,} per coin, and the fewest is {fewest.fewest_tosses:,}, "
        f"{support}."
    )


def flights_verdict(groups: dict[str, LabGroup], year: Report, gap: Gap | None) -> str:
    """`gap` is the one that is drawn, in the last of the groups."""
    swapped = " below ".join(year.counts.coins[coin].name for coin in year.reordered)
    parts = [
        f"The whole year's {text.vector(year.frequency)} rounds to {text.vector(year.estimate)}"
        f"{f', which puts {swapped}' if swapped else ''}."
    ]
    if dealt := groups.get("random"):
        short = ""
        if dealt.short:
            support = supported(dealt.shortest.supported_epsilon)
            short = f", but with too few flights for the guarantee: they support {support}"
        parts.append(f"The random labs all sample that year{short}.")
    if "months" in groups:
        parts.append("Each month has rates of its own, so no common list is promised.")
    if gap:
        group = [*groups.values()][-1]
        low, high = (group.names[i] for i in group.across(gap))
        pair = f"{low} and {high}" if "months" in groups else "the ringed labs"
        parts.append(f"At {group.coins[gap.axis]}, {pair} are too far apart for any one list.")
    return " ".join(parts)
