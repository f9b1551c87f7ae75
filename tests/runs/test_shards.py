import json

import pytest

import bataille
from bataille import BatailleError, Interrupted
from bataille.api.merge import merge
from bataille.cli import merge as command
from bataille.runs import long_run

SAMPLE = {"deck": "4x3", "deals": 1001, "seed": 1}


def saved(path, *answers, encoding="utf-8"):
    path.write_text("".join(json.dumps(answer.to_json(), indent=1) for answer in answers), encoding)
    return path


def timeless(answer):
    return answer.to_json() | {"seconds": 0}


@pytest.mark.parametrize(
    ("function", "rules", "options", "shards"),
    [
        (bataille.census, "bataille", SAMPLE, 3),
        (bataille.census, "bataille", SAMPLE | {"pickup": "reshuffle", "deals": 2}, 3),
        (bataille.census, "bataille", {"down": 0, "period": False, "deals": 40, "seed": 1}, 2),
        (bataille.census, "natural", {"deck": "3x4", "all_deals": True}, 20),
        (bataille.census, "beggar", {"deck": "------JJQ", "all_deals": True}, 4),
        (bataille.search, "natural", {"deck": "3x2", "all_deals": True}, 2),
        (bataille.search, "natural", {"deck": "6x1", "all_deals": True}, 2),
        (bataille.endless, "natural", {"deck": "7x1", "hands": "4,3", "all_deals": True}, 3),
    ],
)
def test_shards_merge_to_exactly_the_whole_run(tmp_path, function, rules, options, shards):
    files = {number: tmp_path / f"{number}.db" for number in range(shards, 0, -1)}
    parts = [function(rules, shard=(number, shards), run=file, **options) for number, file in files.items()]
    whole = timeless(function(rules, **options))
    assert timeless(merge(parts)) == whole
    assert timeless(merge(files.values())) == whole
    assert timeless(merge([files[1], *parts[:-1]])) == whole


def test_the_command_reads_files_with_any_number_of_shards(tmp_path, capsys):
    first, *others = (bataille.census(shard=f"{number}/3", **SAMPLE) for number in (1, 2, 3))
    files = saved(tmp_path / "a.json", first, encoding="utf-16"), saved(tmp_path / "b.json", *others)
    command.merge(list(map(str, files)), plot=tmp_path / "all.svg")
    assert capsys.readouterr().out.startswith("1,001 random deals, from --seed 1.")
    assert "of 1,001 deals" in (tmp_path / "all.svg").read_text()


def searched(seed, **options):
    return bataille.search("natural", deck="4x3", deals=50, seed=seed, **options)


def test_separate_searches_give_their_joint_leaders(tmp_path):
    searches = [searched(seed, run=tmp_path / f"{seed}.db") for seed in (1, 2)]
    joint = merge(searches)
    assert (joint.deals, joint.best.turns) == (100, max(search.best.turns for search in searches))
    assert timeless(merge([tmp_path / "1.db", tmp_path / "2.db"])) == timeless(joint)


def test_no_search_is_counted_twice(tmp_path, caplog):
    one, two, three = map(searched, (1, 2, 3))
    joint = saved(tmp_path / "joint.json", merge([one, two]))
    assert merge([three, joint]).to_json()["seeds"] == [1, 2, 3]
    for parts in [two, two], [joint, two], [two, joint], [merge([two, three]), joint]:
        with pytest.raises(BatailleError, match="both hold the search of --seed 2"):
            merge(parts)
    assert not caplog.text


def test_a_seed_may_extend_another_game_but_not_the_same_one_twice():
    sampled = searched(1)
    extended = bataille.search(start=sampled.leaders[-1], rounds=1, seed=1)
    assert merge([sampled, extended]).seeds == (1,)
    with pytest.raises(BatailleError, match="--seed 1"):
        merge([extended, extended])


def test_a_whole_deck_adds_only_its_game(tmp_path):
    whole = bataille.search("natural", deck="4x3", all_deals=True, run=tmp_path / "all.db")
    joint = merge([searched(1), whole, tmp_path / "all.db"])
    assert (joint.deals, joint.best.turns, joint.seeds_lost) == (50, whole.best.turns, False)


def test_a_merged_answer_without_seeds_is_warned_of_however_often_it_is_merged(caplog):
    old = {key: value for key, value in merge([searched(1)]).to_json().items() if "seeds" not in key}
    joint = merge([old, searched(2)])
    assert (joint.deals, joint.seeds, caplog.text.count("without listing their seeds")) == (100, (2,), 1)
    merge([joint])
    assert caplog.text.count("without listing their seeds") == 2


def test_any_other_run_file_is_refused_by_what_it_is(tmp_path):
    bataille.census(run=tmp_path / "a.db", **SAMPLE)
    with pytest.raises(BatailleError, match=r"a\.db is the run file of 'bataille census' without --shard"):
        merge(tmp_path / "a.db")


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ({"shard": "1/2"}, r"shard 1/2 is given twice: in .*a\.json and in .*b\.json"),
        ({"shard": "2/3"}, r"b\.json is a shard of another run than .*a\.json, with shards 3 and not 2"),
        ({"shard": "2/2", "seed": 2}, "with --seed 2 and not 1"),
        ({"shard": "2/2", "deals": 1002}, "with --deals 1002 and not 1001"),
        ({"shard": "2/2", "order": "low"}, "with --order low"),
        ({}, r"b\.json is not the --json answer of a shard"),
    ],
)
def test_a_shard_that_does_not_belong_is_refused_by_name(tmp_path, second, cause):
    first = saved(tmp_path / "a.json", bataille.census(shard="1/2", **SAMPLE))
    with pytest.raises(BatailleError, match=cause):
        merge([first, saved(tmp_path / "b.json", bataille.census(**SAMPLE | second))])


def test_missing_shards_are_named():
    with pytest.raises(BatailleError, match="2 shards are missing: 1/3, 3/3"):
        merge([bataille.census(shard="2/3", **SAMPLE)])


def test_a_shard_that_was_stopped_is_refused(monkeypatch, tmp_path):
    def ctrl_c(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(long_run, "TICK_SECONDS", 0)
    with pytest.raises(Interrupted) as stopped:
        bataille.census(shard="1/1", progress=ctrl_c, run=tmp_path / "a.db", **SAMPLE)
    for part in stopped.value.so_far, tmp_path / "a.db":
        with pytest.raises(BatailleError, match="stopped before its end"):
            merge([part])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: "", "is empty"),
        (lambda text: text[:-20], "is not the --json answer"),
        (lambda text: "[1]", "is not the --json answer"),
        (lambda text: '{"leaders": []}', "is not the --json answer"),
        (lambda text: text.replace("[[0, 1001]]", "[[0, 1002]]"), "damaged"),
        (lambda text: text.replace('"of": 1', '"of": 2'), "damaged"),
    ],
)
def test_a_damaged_file_is_refused_by_name(tmp_path, spoil, cause):
    path = saved(tmp_path / "a.json", bataille.census(shard="1/1", **SAMPLE))
    path.write_text(spoil(path.read_text()))
    with pytest.raises(BatailleError, match=rf"a\.json.* {cause}"):
        merge(path)


@pytest.mark.parametrize("shard", ["0/2", "3/2", "1", "a/b", "", (1, 2, 3), 1])
def test_a_bad_shard_is_refused(shard):
    with pytest.raises(BatailleError, match="--shard takes I/N"):
        bataille.census(shard=shard, **SAMPLE)


def test_the_shards_of_a_sample_need_a_seed():
    with pytest.raises(BatailleError, match="needs --seed"):
        bataille.census(shard="1/2", deals=10)
