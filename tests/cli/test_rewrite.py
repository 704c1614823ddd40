import json

TEXT = "Ada Byron left early.\r\nShe was tired."
REWRITTEN = "Ada Byron left early.\r\nAda Byron was tired."


def test_plain_text_stays_plain(command):
    assert command("rewrite", "--min-confidence", 0, stdin=TEXT).out == REWRITTEN


def test_records_keep_their_keys_and_a_bad_one_is_reported(command):
    lines = f"{json.dumps({'id': 1, 'text': TEXT, 'edits': 'mine'})}\nnot json\n"
    outcome = command("rewrite", "--min-confidence", 0, stdin=lines)
    record = json.loads(outcome.out)
    assert (record["id"], record["text"], record["input_edits"]) == (1, REWRITTEN, "mine")
    assert [(edit["start"], edit["original"]) for edit in record["edits"]] == [(23, "She")]
    assert outcome.status == 1
    assert ":2:" in outcome.err


def test_chunks(command):
    chunks = json.loads(command("chunk", "--size", 25, "--min-confidence", 0, "--to", "json", stdin=TEXT).out)
    assert [(each["text"], each["start"], each["entities"]) for each in chunks] == [
        ("Ada Byron left early.", 0, ["Ada Byron"]),
        ("Ada Byron was tired.", 23, ["Ada Byron"]),
    ]
