from antecede.document import Document, Link, Mention
from antecede.english.naming import completed
from antecede.qa import Conversation, Index
from antecede.resolvers.assembly import Decisions
from antecede.resolvers.base import Resolver


class SheIsAda(Resolver):
    def decide(self, document):
        text = document.text
        if "she" not in text or "Ada Byron" not in text:
            return Decisions()
        spans = [(text.rindex(words), text.rindex(words) + len(words)) for words in ("Ada Byron", "she")]
        name, pronoun = (completed(Mention(*span), text) for span in spans)
        return Decisions([name, pronoun], [Link(pronoun.span, name.span, 0.3)])


def test_a_follow_up_can_refer_to_an_answer(tmp_path):
    texts = ["Ada Byron designed the loom.", "Mary Fox trained in Leeds.", "Ada Byron trained in York."]
    with Index(tmp_path / "i.db", create=True) as index:
        index.add(Document(text, id) for id, text in enumerate(texts))
        conversation = Conversation(index, SheIsAda())
        conversation.ask("Who designed the loom")
        reply = conversation.ask("Where did she train?")
    assert reply.question == "Where did Ada Byron train?"
    assert reply.answers[0].document == 2
