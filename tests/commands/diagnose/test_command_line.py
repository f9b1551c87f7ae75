import json

from bataille import diagnose


def test_a_table_of_ordered_deals_is_diagnosed_from_its_own_rules(run):
    table = run("deals", "--deck", "4x3", "--down", 1, "--count", 5, "--seed", 1, "--csv", "--separator", ";")
    done = run("diagnose", "-", "--json", input=table.stdout)
    assert (done.returncode, done.stderr) == (0, "")
    written = json.loads(done.stdout)
    assert (written["claims"], written["nearest"]) == (5, None)
    assert written["fits"][0] == {
        "options": {"deck": "4x3", "down": "1"},
        "top": "first",
        "counting": "turns",
    }


def test_no_fit_is_an_answer_and_no_claim_is_an_error(run):
    wrong = run("diagnose", "-", "--lang", "fr", input="Léa;Noé;gagnant;tours\nR 4;9 3;Noé;99")
    assert wrong.returncode == 0
    assert "Elle affirme : le joueur 2 gagne, 99 tours." in wrong.stdout
    silent = run("diagnose", "-", "--lang", "fr", input="R 4 / 9 3")
    assert (silent.returncode, silent.stdout) == (2, "")
    assert "le fichier n’affirme rien" in silent.stderr


def test_a_diagnosis_shows_the_commands_text(run):
    lines = ["deal,winner,turns", "K 4 / 9 3,1,2"]
    assert f"{diagnose(lines)}\n" == run("diagnose", "-", input="\n".join(lines)).stdout
