"""The messages of the protocol, each declared once with its bounds. Client and server both validate them."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from ..config.problems import printable
from ..engine.rules import rules as engine_rules
from ..engine.rules.inputs import Handling
from ..engine.rules.tables import MAX_COUNT, MAX_SEATS
from ..engine.seat import Seat
from ..engine.versus.match import MIN_SEATS
from ..engine.versus.ranking import ROUND_SECONDS
from . import limits

PROTOCOL = 2
_LAST_FRAME = (ROUND_SECONDS + limits.RETURN_SECONDS) * limits.FPS
_STRONGEST = 20
"""The highest bot strength in a message. A later release may add some, which a client plays as its strongest."""

Name = Annotated[str, Meta(max_length=limits.NAME_CHARACTERS)]
Line = Annotated[str, Meta(max_length=limits.CHAT_CHARACTERS)]
Token = Annotated[str, Meta(max_length=64)]
RulesText = Annotated[str, Meta(max_length=limits.RULES_BYTES)]
Number = Annotated[int, Meta(ge=0, lt=2**53)]
SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
Frame = Annotated[int, Meta(ge=0, le=_LAST_FRAME)]
Seconds = Annotated[float, Meta(ge=-limits.COUNTDOWN_SECONDS, le=ROUND_SECONDS + limits.RETURN_SECONDS)]
Milliseconds = Annotated[int, Meta(ge=0, le=99_999)]
Strength = Annotated[int, Meta(ge=0, le=_STRONGEST)]
Wins = Annotated[int, Meta(ge=1, le=limits.ROUNDS)]
Code = Annotated[str, Meta(pattern=r"^[A-Z0-9]{8,32}\Z")]
_FOR_EACH_SEAT = Meta(max_length=MAX_SEATS)


class _Message(Struct, tag=str.lower, omit_defaults=True, frozen=True):
    """The base of all messages. In JSON, each has a `type`, which is its class's name in lower case."""


class Options(_Message, frozen=True):
    """What the host chooses, besides the rules."""

    wins: Wins = 2
    """Rounds that win a match."""
    rounds: Annotated[int, Meta(ge=0, le=limits.ROUNDS)] = 0
    """The number of rounds after which a match ends anyway; 0 for no limit."""
    seats: Annotated[int, Meta(ge=MIN_SEATS, le=MAX_SEATS)] = MAX_SEATS


# From a client


class Versions(Struct):
    """The fields of a `Hello` that never change. Any two releases can read them, and tell which release is older."""

    protocol: int
    edition: int


class Hello(_Message, frozen=True):
    """A client's first message. With `rules` it creates the room; with `secret` it rejoins after a disconnection."""

    protocol: Number
    edition: Number
    name: Name = ""
    handling: Handling = Handling()
    watch: bool = False
    secret: Token = ""
    rules: RulesText = ""
    options: Options = Options()
    password: Line = ""
    listed: bool = False
    """Whether the new room is announced, so that people without its link may knock."""


class Ready(_Message, frozen=True):
    ready: bool


class Watch(_Message, frozen=True):
    """A member's request to watch, or to play, from the next round on."""

    watch: bool


class Team(_Message, frozen=True):
    """A choice of team, from the next round on. Each member chooses their own, and the host those of the bots."""

    member: Number
    team: SeatNumber


class Tune(_Message, frozen=True):
    """A member's new handling, from the next round on."""

    handling: Handling


class Chat(_Message, frozen=True):
    text: Line


class Ping(_Message, frozen=True):
    number: Number
    last: Milliseconds = 0
    """The client's last round-trip time, which the lobby shows to the others."""


class Leave(_Message, frozen=True):
    pass


class Chunk(Struct, array_like=True, frozen=True):
    """The latest part of one seat's stream."""

    seat: SeatNumber
    corrections: Number
    """How many `Correct` messages the client has had for this seat. The server ignores a chunk with an old count."""
    inputs: Annotated[str, Meta(max_length=limits.INPUTS_CHARACTERS)]
    frame: Frame
    checksum: Token = ""


class Play(_Message, frozen=True):
    round: Number
    chunks: Annotated[list[Chunk], _FOR_EACH_SEAT]


# From the host. The server passes `Rules` on to everyone.


class Rules(_Message, frozen=True):
    text: RulesText


class AddBot(_Message, frozen=True):
    strength: Strength


class Remove(_Message, frozen=True):
    member: Number


class Start(_Message, frozen=True):
    fresh: bool = False
    """Whether to start from no wins, even if the last match was not decided."""


class Answer(_Message, frozen=True):
    knock: Number
    let_in: bool


class Relink(_Message, frozen=True):
    """A request for a new code. The old link then lets nobody in."""


# From the server


class Wait(_Message, frozen=True):
    """Sent each second to a client whose knock has not been answered, or whose rules have not been loaded."""

    why: Literal["host", "rules"]


class Welcome(_Message, frozen=True):
    member: Number
    secret: Token


class LobbyEntry(Struct, omit_defaults=True, frozen=True):
    """One member of a room, as the lobby lists them."""

    member: Number
    name: Name
    watches: bool = False
    ready: bool = False
    away: bool = False
    wins: Number = 0
    ping: Milliseconds = 0
    strength: Strength | None = None
    """The bot's strength; None for a person."""
    team: SeatNumber | None = None
    """None for a watcher, and under rules without teams."""


class Knock(Struct, frozen=True):
    number: Number
    name: Name


class Lobby(_Message, frozen=True):
    entries: Annotated[list[LobbyEntry], Meta(max_length=MAX_SEATS + limits.WATCHERS)]
    host: Number
    options: Options
    playing: bool
    code: Code
    undecided: bool = False
    """Whether there are wins from a match that stopped early. *Start* then goes on with that match."""
    knocks: Annotated[list[Knock], Meta(max_length=limits.KNOCKS)] = []


class Said(_Message, frozen=True):
    name: Name
    text: Line


class Pong(_Message, frozen=True):
    number: Number


class Seated(Struct, omit_defaults=True, frozen=True):
    """Who sits at one seat of a round."""

    name: Name
    handling: Handling
    driver: Number
    """The member whose machine runs this seat's game. The host's machine runs the bots."""
    strength: Strength | None = None
    team: SeatNumber | None = None
    wins: Annotated[int, Meta(ge=0, le=limits.ROUNDS)] = 0
    """The wins that the player brought to this `match`."""

    def seat(self, rules: engine_rules.Rules) -> Seat:
        return Seat(rules, self.handling, printable(self.name), team=self.team, wins=self.wins)


class Begin(_Message, frozen=True):
    """A round begins, or has begun. Rounds of one `match` have the same seats and rules, and share a replay."""

    round: Number
    match: Number
    index: Annotated[int, Meta(ge=0, lt=limits.ROUNDS)]
    """The round's position in its match, from 0."""
    seed: Number
    rules: Token
    """The digest of the rules' text, which was sent before."""
    seats: Annotated[list[Seated], Meta(min_length=MIN_SEATS, max_length=MAX_SEATS)]
    wins: Wins
    seconds: Seconds
    """The round's clock. It is below 0 during the countdown."""


class Batch(_Message, frozen=True):
    """The frames and inputs that the server has played for each seat since its last batch."""

    round: Number
    seconds: Seconds
    frames: Annotated[list[Frame], _FOR_EACH_SEAT]
    """For each seat, how many more frames it has run."""
    inputs: Annotated[list[tuple[SeatNumber, str]], _FOR_EACH_SEAT] = []


class Offer(_Message, frozen=True):
    """Garbage for a seat, which its client must take at once."""

    round: Number
    seat: SeatNumber
    sender: SeatNumber
    rows: Annotated[int, Meta(ge=0, le=MAX_COUNT)]
    seen: Annotated[int, Meta(ge=0)]
    """How much of that seat's own attack the server had seen. Any further attack crossed this offer in flight."""


Correction = Literal["behind", "checksum", "returned", "out"]


class Correct(_Message, frozen=True):
    """An order to a client: replace this seat's game with the server's, as the batches so far give it, and play on."""

    round: Number
    seat: SeatNumber
    corrections: Number
    why: Correction


class End(_Message, frozen=True):
    round: Number
    frames: Frame
    places: Annotated[list[Annotated[int, Meta(ge=1, le=MAX_SEATS)]], _FOR_EACH_SEAT]
    checksums: Annotated[list[Token], _FOR_EACH_SEAT]


class Refusal(_Message, frozen=True):
    """The server's refusal of something. `reason` is a key of `refusals.REASONS`. If `final`, the connection closes."""

    reason: Token
    detail: Line = ""
    final: bool = False


FromHost = Rules | Options | AddBot | Remove | Start | Answer | Relink
FromClient = Hello | Ready | Watch | Team | Tune | Chat | Ping | Leave | Play | FromHost
FromServer = Wait | Welcome | Rules | Lobby | Said | Pong | Begin | Batch | Offer | Correct | End | Refusal

encode = msgspec.json.Encoder().encode
_from_client = msgspec.json.Decoder(FromClient)
_from_server = msgspec.json.Decoder(FromServer)
_versions = msgspec.json.Decoder(Versions)
_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class Unreadable(Exception):
    """A message is not one of the protocol's. The text says what is wrong with it."""


def read_from_client(data: bytes) -> FromClient:
    try:
        message: FromClient = _from_client.decode(data)
    except _UNREADABLE as error:
        raise Unreadable(str(error)) from None
    return message


def read_from_server(data: bytes) -> FromServer:
    try:
        message: FromServer = _from_server.decode(data)
    except _UNREADABLE as error:
        raise Unreadable(str(error)) from None
    return message


def read_versions(data: bytes) -> Versions:
    try:
        return _versions.decode(data)
    except _UNREADABLE as error:
        raise Unreadable(str(error)) from None
