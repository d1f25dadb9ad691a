"""The full-text index on `search_texts`. In SQLite, triggers keep it in step."""

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    if op.get_bind().dialect.name == "postgresql":
        op.execute(
            "CREATE INDEX search_index ON search_texts USING gin (to_tsvector('simple', text))"
        )
        return
    op.execute(
        "CREATE VIRTUAL TABLE search_index USING fts5(text, content=search_texts,"
        " content_rowid=id, columnsize=0, tokenize='unicode61 remove_diacritics 2')"
    )
    op.execute(
        "CREATE TRIGGER search_text_added AFTER INSERT ON search_texts BEGIN"
        " INSERT INTO search_index (rowid, text) VALUES (new.id, new.text); END"
    )
    op.execute(
        "CREATE TRIGGER search_text_removed AFTER DELETE ON search_texts BEGIN"
        " INSERT INTO search_index (search_index, rowid, text)"
        " VALUES ('delete', old.id, old.text); END"
    )
