import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longthread.context.items import Item, Kind, Ref, Role
from longthread.context.summaries import checked, extract, retained

FILLER = "There are many ways to think about a trip like this, and each has its own appeal. " * 6


def count(text):
    return (len(text.encode()) + 3) // 4


def chat(*texts):
    roles = (Role.USER, Role.ASSISTANT)
    return [Item(Ref(Kind.MESSAGE, n), roles[n % 2], text) for n, text in enumerate(texts)]


def summary(text):
    return Item(Ref(Kind.SUMMARY, 1), Role.SYSTEM, text)


TRIP = chat(
    "Hi! I'm planning a trip to Lisbon.",
    FILLER,
    "Thanks. My budget is 2,000 euros. I'm allergic to peanuts.",
    FILLER,
    "We decided to stay at Casa Azul from 3 June.",
    FILLER * 2,
)
PROPOSAL = "The user plans a Lisbon trip with a budget of 2000 euros."


def test_statements_survive_at_ten_to_one():
    result = extract(TRIP, count, sum(count(item.text) for item in TRIP) // 10)
    assert result.splitlines() == [
        "User: I'm planning a trip to Lisbon.",
        "User: My budget is 2,000 euros.",
        "User: I'm allergic to peanuts.",
        "User: We decided to stay at Casa Azul from 3 June.",
    ]
    assert retained(TRIP, result) == (4, 4)


def test_chinese():
    items = chat("你好！我对花生过敏。我的预算是5000元。", "旅行有很多种方式，各有各的好处。" * 20)
    assert extract(items, count, 20) == "User: 我对花生过敏。\nUser: 我的预算是5000元。"


def test_small_talk_and_repeats_are_left_out():
    assert extract(chat("hi", "Hello, Ana! How are you?", "Sounds great, Tom."), count, 100) == ""
    assert extract(chat("Otters float.", "ok", "Otters float."), count, 100) == "User: Otters float."


def test_the_middle_of_a_huge_message_is_read():
    assert "zqx7741" in extract(
        chat("ok", f"{FILLER * 50}The code word is zqx7741. {FILLER * 50}"), count, 20
    )


def test_a_long_sentence_is_cut_to_its_point():
    text = f"After {'a very long and tiring day, ' * 6}I booked the Ibis, which was a relief."
    assert extract(chat(text), count, 50) == "User: I booked the Ibis"


def test_a_cut_does_not_turn_a_condition_into_a_claim():
    text = f"If the {'very ' * 30}old boat sinks, we owe Tom 500."
    assert "User: we owe Tom 500" not in extract(chat(text), count, 20)


def test_an_unanswered_question_is_kept():
    items = chat("The hall was nice and warm.", "Good.", "Is the hall free then?")
    assert extract(items, count, 9) == "User: Is the hall free then?"


def test_authors_and_merged_summaries():
    named = Item(Ref(Kind.MESSAGE, 2), Role.USER, "I live in Graz.", author="Ana")
    result = extract([summary("User: I hate olives.\nAssistant: Try Casa Azul."), named], count, 100)
    assert result == "User: I hate olives.\nAssistant: Try Casa Azul.\nAna: I live in Graz."


def test_a_tiny_limit_still_gives_something():
    assert extract(chat("I live in Porto with 12345 bees."), count, 7) == "User: I live in Porto…"


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text(max_size=200), max_size=5), st.integers(0, 60))
def test_the_limit_holds(texts, limit):
    assert count(extract(chat(*texts), count, limit)) <= limit


@pytest.mark.parametrize(
    "proposal",
    [
        " ",
        PROPOSAL * 20,
        TRIP[2].text,
        "The trip budget, the trip budget, the trip budget, the trip budget, the trip budget.",
        "Otters hold hands while they sleep.",
        PROPOSAL.replace("2000", "200"),
        PROPOSAL.replace("Lisbon", "Madrid"),
        "Maria plans a trip with a budget of 2000 euros.",
    ],
)
def test_unsound_proposals_are_refused(proposal):
    assert checked(proposal, TRIP, count, 100) is None


def test_what_a_proposal_lost_is_added_back():
    assert checked(PROPOSAL, TRIP, count, 100).splitlines() == [
        PROPOSAL,
        "User: I'm allergic to peanuts.",
        "User: We decided to stay at Casa Azul from 3 June.",
    ]


def test_with_little_room_the_vital_fact_comes_back_first():
    assert checked(PROPOSAL, TRIP, count, 30) == f"{PROPOSAL}\nUser: I'm allergic to peanuts."


def test_retained_counts_whole_numbers_only():
    assert retained(chat("My budget is 200."), "The budget is 2000.") == (0, 1)


def test_of_thousands_of_messages_the_important_one_is_quoted():
    dull = [Item(Ref(Kind.MESSAGE, at), Role.USER, f"Otters float {at}.", score=0.2) for at in range(1, 3000)]
    vital = Item(Ref(Kind.MESSAGE, 0), Role.USER, "I am allergic to peanuts.", score=0.9)
    assert "allergic to peanuts" in extract([vital, *dull], lambda text: len(text.split()), 30)


WORDY = chat(
    "Our budget is 3,200 euros, including the flights and everything else.",
    FILLER,
    "The case number they gave me was 771204, and it took them ages to find it.",
    FILLER,
    "We decided to stay at Casa Azul, since the reviews were a lot better.",
)
NOTES = (
    "User: …Our budget is 3,200 euros; The case number they gave me was 771204; "
    "We decided to stay at Casa Azul"
)


def test_essential_sentences_that_do_not_fit_become_notes():
    assert extract(WORDY, count, count(NOTES)) == NOTES


def test_only_key_items_may_use_spare_room():
    items = [*WORDY, *chat("I love long walks.", "Otters float.")]
    assert extract(items, count, 5, spare=100) == NOTES


def test_notes_outlast_chatter_through_any_number_of_merges():
    merged = NOTES
    for day in range(20):
        chatter = summary(f"User: Wow, Tim saw Oslo and Bergen {day} times!\nAssistant: Try Rome.")
        merged = extract([summary(merged), chatter], count, count(NOTES))
    assert merged == NOTES


def test_a_clipped_line_never_loses_its_denial():
    assert extract(chat("I booked the Ibis for Friday but never went."), count, 8) == ""


def test_a_code_fence_is_never_quoted():
    assert extract(chat("ok", "```toml\nport = 8443\n```"), count, 100) == "Assistant: port = 8443"


def test_a_long_sentence_keeps_the_clause_that_undoes_it():
    rambling = "I booked the Ibis for June 4, a nice enough place by all accounts and handy for the station"
    said = f"{rambling}, with a decent breakfast thrown in, scrap that plan altogether."
    assert "scrap that" in extract(chat(said), count, 60)
