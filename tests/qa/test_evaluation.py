import pytest
from scipy.stats import binomtest

from antecede.errors import InputError
from antecede.formats import read_records
from antecede.qa.evaluation import is_right, paired_p_value, reciprocal_rank
from antecede.qa.questions import Question, read_patterns, read_questions


def test_answer_strings_match_whole_words():
    question = Question(1, "Who?", ("The Art Fund.", "?"))
    assert reciprocal_rank(question, ["a smart fund", "an art\nfund's gift"]) == 0.5
    assert reciprocal_rank(question, ["art funds?"]) == 0


def test_the_paired_test_is_a_sign_test_on_equal_differences():
    first, second = [1] * 14 + [0] * 5 + [0.5] * 9, [0] * 14 + [1] * 5 + [0.5] * 9
    assert paired_p_value(first, second) == pytest.approx(binomtest(14, 19).pvalue, abs=0.01)
    assert paired_p_value(first, first) == 1


@pytest.mark.parametrize(
    "content",
    [
        '{"id": "7", "question": "Who wrote Emma?"}\n',
        '[\n {\n  "id": "7",\n  "question": "Who wrote Emma?"\n }\n]\n',
        "\ufeff\r\n7\tfactoid\tWho wrote Emma? \r\n",
        "<top>\n\n<num> Number: 7\n\n<desc> Description:\nWho wrote\nEmma?\n\n</top>\n",
    ],
)
def test_question_files(tmp_path, content):
    (tmp_path / "q").write_text(content, encoding="utf-8", newline="")
    assert [(each.id, each.text) for each in read_questions(tmp_path / "q")] == [("7", "Who wrote Emma?")]


def test_a_bad_pattern_is_placed(tmp_path):
    (tmp_path / "p").write_text("1 Young\n2 (\n")
    with pytest.raises(InputError, match="p:2: bad pattern"):
        read_patterns(tmp_path / "p")


def test_trec_8(data_folder):
    folder = data_folder / "qa" / "trec"
    questions = list(read_questions(folder / "trec1999-q.tsv"))
    patterns = read_patterns(folder / "trec1999-p.tsv")
    assert len(questions) == 200
    prize = Question(2, questions[1].text, patterns=patterns[questions[1].id])
    assert is_right(prize, "worth $469,000 that year")
    assert not is_right(prize, "worth $469,0001")


def test_trec_documents(tmp_path):
    (tmp_path / "la.trec").write_text(
        "<DOC>\n<DOCNO> LA-1 </DOCNO>\n<DATE><P>May 1</P></DATE>\n"
        "<HEADLINE>\n<P>\nMill sold\n</P>\n</HEADLINE>\n"
        "<TEXT>\n<P>\nAda &amp; Co. bought it.\n</P>\n"
        "<P>\nA buy&hyph;out<!-- PJG 4 -->.\n</P>\n</TEXT>\n</DOC>\n"
        "<DOC>\n<TEXT>Lost.</TEXT>\n</DOC>\n"
    )
    first, second = read_records(tmp_path / "la.trec")
    assert (first.id, first.text) == ("LA-1", "Mill sold\n\nAda & Co. bought it.\n\nA buy-out.")
    assert (second.line, second.cause) == (18, "a <DOC> needs a <DOCNO>")
