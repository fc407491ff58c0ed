"""How much a class may hold. The teacher's guide states these."""

import math
import os

HOURS_VARIABLE = "REPLICABILITY_ROOM_HOURS"
HOURS = 24  # after the teacher's last action

ROOMS = 250
ROOMS_ELSEWHERE = 200  # the rest are kept for the server's own machine
ROOMS_PER_ADDRESS = 10  # of another machine
PHONES = 1000
SIMULATED = 200  # in a round
ROUNDS = 50
POLLS = 200  # that have votes
TYPED_TOSSES = 10**9

MESSAGE_BYTES = 1000
MESSAGES = 50  # from one phone's connection, in
MESSAGE_SECONDS = 10
CONNECTIONS_PER_PHONE = 10
WRONG_CODES = 40  # different ones from one address, in
WRONG_CODE_SECONDS = 60


def lifetime() -> float:
    """Return the seconds for which a room is kept."""
    text = os.environ.get(HOURS_VARIABLE, str(HOURS))
    try:
        hours = float(text)
    except ValueError:
        hours = math.nan
    if not 0 < hours < math.inf:
        raise ValueError(f"{HOURS_VARIABLE} must be a positive number, not “{text:.20}”")
    return 3600 * hours
