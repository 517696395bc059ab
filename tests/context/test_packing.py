from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from longthread.context.choice import DOCUMENT_PASSAGES, value
from longthread.context.drafts import NEARLY, NOTHING_READ, WHEN_FINISHED, Read
from longthread.context.items import Item, Kind, Ref, Role
from longthread.context.packing import Packer
from longthread.context.plan import Reason
from longthread.context.policy import Policy
from longthread.context.sizing import Scale, total

POLICY = Policy(window=2048, reply=256)
ROOM = 1100
DRAFT, TYPED_ON, FINISHED = "Where is the spare k", "Where is the spare key", "Where is the spare key?"


def passages(*scores, first=0, tokens=50, kind=Kind.MESSAGE):
    return [
        Item(Ref(kind, number), Role.USER, " ".join([f"p{number}x"] * (tokens - 2)), score=score)
        for number, score in enumerate(scores, first)
    ]


def packed(found, read=NOTHING_READ, room=ROOM, asked=10):
    return Packer(Scale(lambda text: len(text.split())), POLICY, room, asked, ()).pack(found, read)


def sent(*arguments, **options):
    return [entry.item.ref.id for entry in packed(*arguments, **options) if entry.fate.sent]


def after(read, text, *, sent=False):
    return Read(DRAFT).holding(tuple(read), whole=True).towards(text, sent=sent)


def test_the_clearer_the_answer_the_less_is_recalled():
    clear = packed(passages(1.0, *[0.16] * 30))
    assert total(clear) == 50
    assert clear[-1].reason is Reason.NOT_WORTH_THE_WAIT
    assert total(packed(passages(1.0, *[0.25] * 30))) == 550 < POLICY.usual_recall
    assert total(packed(passages(*[0.4] * 30))) == ROOM


def test_the_question_counts_towards_the_usual_amount():
    assert total(packed(passages(1.0, *[0.25] * 30), asked=200)) == 350


def test_many_long_shots_are_not_worth_a_longer_wait():
    assert total(packed(passages(*[0.15] * 30))) == 550


def test_what_was_read_ahead_keeps_its_place_and_is_topped_up():
    found = passages(0.7, 0.6, 0.2, 0.8)
    assert sent(found, after([found[2], found[1], found[0]], FINISHED)) == [2, 1, 0, 3]


def test_passages_read_ahead_come_best_first_even_from_one_day():
    found = [replace(item, place=(1, item.ref.id)) for item in passages(0.4, 0.4, 0.8, 0.8, 0.9, 0.9)]
    assert sent(found) == [0, 1, 2, 3, 4, 5]
    assert sent(found, after([], TYPED_ON)) == [2, 3, 4, 5, 0, 1]


def test_a_weak_passage_is_read_while_the_user_types_but_not_waited_for():
    found = passages(0.9, 0.25)
    assert sent(found, after(found[:1], TYPED_ON)) == [0, 1]
    assert sent(found, after(found[:1], FINISHED)) == [0]
    assert sent(found, after(found[:1], TYPED_ON, sent=True)) == [0]
    assert packed(found, after(found[:1], FINISHED))[-1].reason is Reason.READ_AHEAD


def test_a_long_draft_is_not_read_again_for_a_small_gain():
    found = passages(0.9, 0.45)
    assert sent(found, after(found[:1], FINISHED)) == [0, 1]
    assert sent(found, after(found[:1], FINISHED), asked=400) == [0]


def test_what_was_read_ahead_gives_way_from_its_end_when_the_room_is_needed():
    stale, found = passages(0, 0, first=8), passages(0.7, 0.9)
    assert sent(found, after([stale[0], found[0], stale[1]], FINISHED), room=150) == [8, 0, 1]


def test_stale_passages_are_cleared_while_the_user_types():
    stale, found = passages(*[0] * 10, first=8), passages(0.9)
    assert sent(found, after([*stale, *found], TYPED_ON)) == [0]
    assert sent(found, after([*stale, *found], FINISHED)) == [*range(8, 18), 0]


def test_stale_sections_do_not_use_up_the_number_allowed():
    stale = passages(*[0] * DOCUMENT_PASSAGES, first=8, kind=Kind.SECTION)
    assert sent(passages(0.9, kind=Kind.SECTION), after(stale, FINISHED))[-1] == 0


def test_a_model_that_fell_behind_the_typing_gets_all_that_a_pasted_question_would():
    found = passages(0.9, 0.25, 0.24)
    behind = Read("Where is").towards(DRAFT)
    pasted = NOTHING_READ.towards(DRAFT)
    for read in (behind, pasted):
        assert sent(found, read.holding(found[:1], whole=False).towards(FINISHED)) == sent(found) == [0, 1, 2]
        assert sent(found, read.holding(found[:1], whole=True).towards(FINISHED)) == [0]


def test_a_finished_draft_is_topped_up_only_once():
    found = passages(1.0, 1.0, 1.0, *[0.6] * 6)
    finished = after(found[:3], FINISHED)
    assert sent(found, finished) == list(range(7))
    assert sent(found, finished.holding(found[:7], whole=True).towards(FINISHED, sent=True)) == list(range(7))


def test_send_does_not_wait_for_the_best_of_a_poor_lot():
    found = passages(0.3, 0.24)
    assert sent(found, after(found[:1], TYPED_ON)) == [0, 1]
    assert sent(found, after(found[:1], FINISHED)) == [0]


def test_send_waits_for_a_few_passages_unless_the_last_word_changed_everything():
    found = passages(1.0, 1.0, *[0.6] * 6)
    assert sent(found, after(found[:2], FINISHED)) == [0, 1, 2, 3, 4, 5]
    found = passages(*[0.6] * 8)
    assert sent(found, after(found[:2], FINISHED)) == list(range(8))


def test_nothing_stays_of_a_discarded_draft_or_when_nothing_is_relevant():
    read = passages(0.9, 0.9, first=8)
    assert sent(passages(0.9), after(read, "Something else?")) == [0]
    assert sent([], after(read, FINISHED)) == []


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.tuples(st.floats(0, 1), st.integers(5, 300)), min_size=1, max_size=30),
    st.sampled_from([TYPED_ON, FINISHED]),
    st.integers(0, ROOM),
    st.randoms(),
)
def test_whatever_was_read_the_choice_fits_and_is_nearly_as_good(drawn, text, room, random):
    found = [passages(score, first=at, tokens=size)[0] for at, (score, size) in enumerate(drawn)]
    read = [replace(item, score=1.0) for item in random.sample(found, random.randint(0, len(found)))]
    typed, pasted = (sent(found, state, room) for state in (after(read, text), NOTHING_READ))
    assert sum(drawn[at][1] for at in typed) <= room
    got, possible = (sum(value(found[at]) for at in choice) for choice in (typed, pasted))
    assert possible - got <= (1 - NEARLY) * max(possible, WHEN_FINISHED.little) + 1e-9
