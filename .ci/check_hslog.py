#!/usr/bin/env python3
# mypy: disable-error-code="import-untyped"
"""Check that python-hslog reads logs to the same final states as `hearthbot replay --json`.

usage: check_hslog.py HEARTHBOT LOG...

Exits 0 only if every log holds a game, and both readers agree on every game.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from hearthstone.entities import Card, Game, Player
from hearthstone.enums import CardType, GameTag, PlayState, Zone
from hslog import LogParser
from hslog.export import EntityTreeExporter

RESULTS = (PlayState.WON, PlayState.LOST, PlayState.TIED)


def tag(entity: Card | Game | Player, name: GameTag) -> int:
    """A tag's value, which is 0 if it is absent."""
    return int(entity.tags.get(name, 0))


def health(card: Card) -> int:
    """The health that a character has left."""
    return tag(card, GameTag.HEALTH) - tag(card, GameTag.DAMAGE)


def side(game: Game, player: Player) -> dict[str, object]:
    """One player's entry in a game's summary."""
    cards = [
        entity
        for entity in game.entities
        if isinstance(entity, Card) and tag(entity, GameTag.CONTROLLER) == player.player_id
    ]
    hero = next(card for card in cards if card.id == tag(player, GameTag.HERO_ENTITY))
    minions = [card for card in cards if (card.zone, card.type) == (Zone.PLAY, CardType.MINION)]
    minions.sort(key=lambda card: tag(card, GameTag.ZONE_POSITION))
    playstate = PlayState(tag(player, GameTag.PLAYSTATE))
    return {
        "id": player.player_id,
        "result": playstate.name if playstate in RESULTS else None,
        "health": health(hero),
        "armor": tag(hero, GameTag.ARMOR),
        "hand": sum(card.zone == Zone.HAND for card in cards),
        "board": [[card.card_id, tag(card, GameTag.ATK), health(card)] for card in minions],
    }


def read_with_hslog(log: Path) -> list[dict[str, object]]:
    """A summary of each game as it stands at its last line."""
    parser = LogParser()
    with log.open(encoding="utf-8-sig") as lines:
        parser.read(lines)
    games = [EntityTreeExporter(tree).export().game for tree in parser.games]
    summaries: list[dict[str, object]] = [
        {"turn": tag(game, GameTag.TURN), "players": [side(game, each) for each in game.players]}
        for game in games
    ]
    # hslog keeps only the last header.
    if summaries:
        summaries[-1]["game_type"] = parser.game_meta["GameType"].name
        summaries[-1]["scenario"] = parser.game_meta["ScenarioID"]
    return summaries


def read_with_hearthbot(hearthbot: str, log: Path) -> list[object]:
    """The lines of `replay --json`."""
    command = [hearthbot, "replay", str(log), "--json"]
    run = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True)
    return [json.loads(line) for line in run.stdout.splitlines()]


def differences(theirs: object, ours: object, where: str) -> Iterator[str]:
    """Each place where our answer lacks something of hslog's. We may have more keys."""
    if isinstance(theirs, dict) and isinstance(ours, dict):
        for key, value in theirs.items():
            yield from differences(value, ours.get(key, "no such key"), f"{where}.{key}")
    elif isinstance(theirs, list) and isinstance(ours, list) and len(theirs) == len(ours):
        for index, (their_item, our_item) in enumerate(zip(theirs, ours, strict=True)):
            yield from differences(their_item, our_item, f"{where}[{index}]")
    elif theirs != ours:
        yield f"{where}: hslog has {theirs!r}, hearthbot has {ours!r}"


def main(hearthbot: str, logs: list[Path]) -> int:
    """Print each disagreement and a count, and return the exit status."""
    games = failed = 0
    for log in logs:
        theirs = read_with_hslog(log)
        problems = list(differences(theirs, read_with_hearthbot(hearthbot, log), "games"))
        if not theirs:
            problems.append("hslog finds no game")
        for problem in problems:
            print(f"{log}: {problem}")
        games += len(theirs)
        failed += bool(problems)
    print(f"{games} games in {len(logs)} logs; {failed} logs differ")
    return 1 if failed else 0


if __name__ == "__main__":
    match sys.argv[1:]:
        case [binary, *paths] if paths:
            sys.exit(main(binary, [Path(path) for path in paths]))
        case _:
            sys.exit(__doc__)
