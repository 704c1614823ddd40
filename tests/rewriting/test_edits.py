from hypothesis import given
from hypothesis import strategies as st

from antecede.rewriting.edits import Change, apply_changes

TEXT = "".join(map(chr, range(0x1F600, 0x1F628)))
changes = st.lists(
    st.builds(
        lambda start, length, words: Change(start, start + length, words),
        st.integers(0, 35),
        st.integers(1, 5),
        st.text("ab", min_size=1, max_size=6),
    )
)


@given(changes)
def test_untouched_characters_map_both_ways(changes):
    rewritten = apply_changes(TEXT, changes)
    kept = [at for at in range(len(TEXT)) if not any(e.start <= at < e.end for e in rewritten.edits)]
    assert [c for c in rewritten.text if c not in "ab"] == [TEXT[at] for at in kept]
    for at in kept:
        assert rewritten.text[rewritten.to_rewritten(at)] == TEXT[at]
        assert rewritten.to_original(rewritten.to_rewritten(at)) == at
    assert rewritten.to_rewritten(len(TEXT)) == len(rewritten.text)


@given(changes)
def test_part_of_an_edit_maps_to_the_whole(changes):
    rewritten = apply_changes(TEXT, changes)
    for edit in rewritten.edits:
        assert rewritten.text[edit.new_start : edit.new_end] == edit.replacement
        assert rewritten.original_span(edit.new_start, edit.new_start + 1) == (edit.start, edit.end)
        assert rewritten.rewritten_span(edit.end - 1, edit.end) == (edit.new_start, edit.new_end)
