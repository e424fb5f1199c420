"""Stores the result of every finished match, and empties the move log of those matches.

The rules are spelled out here as they stood when these matches were played, since the engine's may
change.
"""

import hashlib
import hmac
import json
from typing import Any

from django.db import migrations, models

Json = dict[str, Any]

DECK = [rank + suit for suit in "SHDC" for rank in "23456789TJQKA"]
SEATS = range(4)


def key(secret: str, salts: list[str], word: str) -> bytes:
    return hmac.digest(bytes.fromhex(secret), "|".join((*salts, word)).encode(), "sha256")


def record_of(state: Json, logs: list[list[Any]]) -> Json:
    terms, salts = state["terms"], [salt or "" for salt in state["salts"]]
    options = dict(terms["game"])
    first_dealer = key(state["secrets"][0], salts, "dealer")[0]
    deals = []
    for index, secret in enumerate(state["secrets"]):
        deck = [card for _, card in sorted((key(secret, salts, card), card) for card in DECK)]
        deals.append(
            {
                "dealer": (first_dealer + index) % 4,
                "commitment": hashlib.sha256(bytes.fromhex(secret)).hexdigest(),
                "secret": secret,
                "hands": [deck[13 * seat : 13 * seat + 13] for seat in SEATS],
                "moves": [[move.seat, move.text] for move in logs[index]],
            }
        )
    return {
        "format": 1,
        "variant": options.pop("variant"),
        "options": options,
        "stake": terms["stake"],
        "length": terms["length"],
        "bots": [seat for seat in SEATS if state["players"][seat]["control"] == "bot"],
        "salts": salts,
        "deals": deals,
    }


def totals_of(rows: list[Json], partners: bool) -> list[int]:
    own = [sum(row["points"][seat] for row in rows) for seat in SEATS]
    return [own[seat] + own[seat - 2] for seat in SEATS] if partners else own


def standings_of(sheet: list[Json], partners: bool, stake: int) -> Json:
    totals = totals_of(sheet, partners)
    left = {seat for row in sheet for seat in row["left"]}
    surrendered = {row["surrendered_by"] for row in sheet if stake} - {None}
    last = surrendered | ({(seat + 2) % 4 for seat in surrendered} if partners else left)
    merits = [(seat not in last, totals[seat]) for seat in SEATS]
    places = [1 + sum(other > merit for other in merits) for merit in merits]
    by_place = [3 * stake * 95 // 100, stake, 0, 0]
    shares = [sum(by_place[p - 1 :][: places.count(p)]) // places.count(p) for p in places]
    prizes = [0 if seat in last | left else shares[seat] for seat in SEATS]
    return {"totals": totals, "places": places, "prizes": prizes, "forfeits": sorted(last | left)}


def result_of(state: Json, moves: list[Any]) -> Json:
    sheet, terms = state["match"]["sheet"], state["terms"]
    partners = terms["game"].get("partners", False)
    logs = [[move for move in moves if move.deal_index == index] for index in range(len(sheet))]
    return {
        "format": 1,
        "record": record_of(state, logs),
        "sources": [[move.source for move in log] for log in logs],
        "sheet": sheet,
        "running_totals": [totals_of(sheet[: n + 1], partners) for n in range(len(sheet))],
        "standings": standings_of(sheet, partners, terms["stake"]),
    }


def store_results(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("game", "Match").objects.using(schema_editor.connection.alias)
    for match in matches.iterator(chunk_size=200):
        state = json.loads(match.state_json)
        for row in state["match"]["sheet"] if state["match"] else ():
            row["forced"] = row["declarer"] is not None and row["bids"][row["declarer"]] == 4
        match.state_json = json.dumps(state, separators=(",", ":"))
        if match.finished_at:
            result = result_of(state, list(match.moves.order_by("pk")))
            match.result_json = json.dumps(result, separators=(",", ":"))
            match.moves.all().delete()
        match.save(update_fields=["state_json", "result_json"])


class Migration(migrations.Migration):
    dependencies = [("game", "0009_tables_served")]

    operations = [
        migrations.AddField(
            model_name="match",
            name="result_json",
            field=models.TextField(blank=True, editable=False),
        ),
        migrations.AlterField(
            model_name="move",
            name="source",
            field=models.CharField(
                choices=[(each, each) for each in ("member", "partner", "bot", "clock", "claim")],
                max_length=10,
            ),
        ),
        migrations.RunPython(store_results),
    ]
