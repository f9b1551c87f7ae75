import json

import bataille
from tests.in_process import command


def test_merged_shards_give_the_row_of_the_whole_census(tmp_path, capsys):
    asked = {"deck": "4x2", "deals": 500, "seed": 1}
    parts = [bataille.census(shard=(part, 2), **asked).to_json() for part in (1, 2)]
    (tmp_path / "parts.json").write_text("\n".join(map(json.dumps, parts)))
    command("merge", tmp_path / "parts.json", csv=True)
    merged = capsys.readouterr().out
    command("census", csv=True, **asked)
    assert merged == capsys.readouterr().out
    command("census", csv=True, shard="1/2", **asked)
    assert capsys.readouterr().out.rstrip().endswith("'1/2")
