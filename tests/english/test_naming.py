import pytest
from marked_text import marked


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("[She|1] is here, and [Byron|1], or [Ada Byron|1], waves.", "Ada Byron"),
        ("[Ada Byron, who wrote it,|1] said [she|1] knew.", "Ada Byron"),
        ("[The Dutch firm Philips|1] sold [its|1] plant.", "Philips"),
        ("[Poor Jane|1:person] lost [her|1] way.", "Jane"),
        ("[Ludwig van Beethoven's|1:person] ears failed [him|1].", "Ludwig van Beethoven"),
        ("I saw [the Bank of England|1] and [its|1] vault.", "the Bank of England"),
        ("[WHO|1], [WHO|1] or [World Health Organization|1]", "World Health Organization"),
        ("[Jane|1], [Jane|1], [Jane Bennet|1] and [Lady Catherine de Bourgh|1]", "Jane Bennet"),
        ("I saw [the mayor of Leeds|1] and [her|1] dog.", "the mayor of Leeds"),
        ("I saw [a man who sold hats|1] and [his|1] dog.", "a man"),
        ("I saw [this one|1], [the red car|1].", "the red car"),
        ("[Athens|1:place], [Athens|1], [Athens|1] and [Old Athens|1]", "Athens"),
        ("[Ada Byron|1:person], " + "[Byron|1], " * 9 + "[Ada Byron Online|1]", "Ada Byron"),
        ("[Romania|1], " * 4 + "[the Romania|1] of old", "Romania"),
        ("[Tom and Ada|1] sold [their|1] flat.", "Tom and Ada"),
        ("[McDonald's|1] said [it|1] would.", "McDonald's"),
        ("[Her|1] dog bit [her|1].", "she"),
    ],
)
def test_name(source, name):
    assert marked(source).entities[0].name == name
