from handrail.desk.stores import load_store
from handrail.measuring import articles
from handrail.testing import ScriptedReader


async def test_it_counts_the_passages_that_chats_were_quoted(tmp_path):
    cases = tmp_path / "cases.csv"
    cases.write_text(
        "text,label\nDo gift cards expire?,gift-cards#do-gift-cards-expire\n"
        "Do you price match?,payment#sales-tax\nWho won the football?,\nDo you repair gear?,\n"
    )
    store = load_store("outdoor", None, ScriptedReader(with_articles=True))
    report = await articles.measure(store, [cases])
    assert [(each.count, each.total) for each in report.figures] == [(1, 2)] * 3
