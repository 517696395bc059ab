from datetime import datetime, timedelta

from longthread.context.items import Item, Kind, Ref, Role
from longthread.context.language.questions import classify
from longthread.context.language.words import terms
from longthread.context.policy import Policy
from longthread.context.ranking import ranked, ranked_facts
from longthread.context.signs import Candidate, Query

NOW = datetime(2030, 5, 8, 12)
THRESHOLD = Policy().threshold


def said(position, text, closeness=0.1, *, author="", days_ago=40, importance=0.3):
    role, time = (Role.USER, Role.ASSISTANT)[position % 2], NOW - timedelta(days=days_ago)
    return Item(
        Ref(Kind.MESSAGE, position), role, text, None, author, time, (1, position), importance
    ), closeness


def scores(question, *found, rank=ranked, rarity=5.0):
    words = list(dict.fromkeys(terms(question)))
    candidates = [
        Candidate(
            item, closeness, sum(1 << bit for bit, word in enumerate(words) if word in terms(item.text))
        )
        for item, closeness in found
    ]
    return [
        item.score for item in rank(candidates, Query(classify(question, NOW), words, [rarity] * len(words)))
    ]


def test_the_reply_to_a_matching_request_counts_though_it_shares_no_word():
    asked, answer, other = scores(
        "Which port does Redis use?", said(10, "Pick a Redis port", 0.7), said(11, "6380."), said(31, "Sure.")
    )
    assert min(asked, answer) > 3 * THRESHOLD > THRESHOLD > other


def test_an_unrelated_question_recalls_nothing_although_something_ranks_first():
    assert (
        max(scores("Explain photosynthesis", said(10, "I water my ferns", 0.4), said(20, "Trains")))
        < THRESHOLD
    )


def test_words_alone_decide_while_there_are_no_vectors():
    key, other = scores(
        "Where is the spare key?", said(10, "The spare key is hidden", None), said(30, "Otters", None)
    )
    assert key > other and key > THRESHOLD


def test_a_named_speaker_and_a_named_day_break_a_tie():
    ann, bob = scores(
        "What did Ann paint?", said(10, "I paint", 0.5, author="Ann"), said(20, "I paint", 0.5, author="Bob")
    )
    old, new = scores(
        "What did I cook yesterday?", said(10, "I cook", 0.5), said(20, "I cook", 0.5, days_ago=1)
    )
    assert ann > bob and new > old


def test_small_talk_beside_a_match_stays_out():
    match, thanks = scores(
        "Spare key?", said(10, "The spare key is hidden", 0.8), said(12, "Thanks!", importance=0)
    )
    assert match > THRESHOLD > thanks


def test_a_loosely_related_preference_comes_for_advice_only():
    diet = said(0, "I never eat meat.", 0.2)
    assert scores("Suggest a restaurant", diet, rank=ranked_facts)[0] > THRESHOLD
    assert scores("Define a restaurant", diet, rank=ranked_facts)[0] < THRESHOLD


def test_lacking_rare_words_costs_more_than_lacking_common_ones():
    found = said(11, "Phone Okapi Lodge on 12.", 0.7), said(31, "Phone them on 34.", 0.7)
    common, rare = (scores("Okapi Lodge phone?", *found, rarity=rarity) for rarity in (1, 8))
    assert rare[0] == common[0] > common[1] > rare[1]


def test_asking_what_the_assistant_said_does_not_call_for_loosely_related_facts():
    mine, yours = (
        scores(f"What did {who} say about trains?", said(0, "I love ferries.", 0.3), rank=ranked_facts)[0]
        for who in ("I", "you")
    )
    assert mine > THRESHOLD > yours


def test_a_fact_worded_like_a_question_about_the_past_does_not_outweigh_its_answer():
    question = "What did you say the hotel's phone number was?"
    fact = scores(question, said(0, "I want that hotel.", 0.95), rank=ranked_facts)
    assert fact < scores(question, said(11, "The hotel phone number is 12.", 0.7))
