"""Create the first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "events",
        sa.Column("conversation", sa.String, nullable=False),
        sa.Column("seq", sa.BigInteger, nullable=False),
        sa.Column("store", sa.String, nullable=False),
        sa.Column("at", MOMENT, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("message_id", sa.String),
        sa.Column("body", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("conversation", "seq", name="pk_events"),
    )
    op.create_index(
        "ix_events_message_id",
        "events",
        ["conversation", "message_id"],
        unique=True,
        sqlite_where=sa.text("message_id IS NOT NULL"),
        postgresql_where=sa.text("message_id IS NOT NULL"),
    )
    op.create_table(
        "conversations",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("store", sa.String, nullable=False),
        sa.Column("seq", sa.BigInteger, nullable=False),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("reason", sa.String),
        sa.Column("owner", sa.Integer),
        sa.Column("owner_name", sa.String),
        sa.Column("intent", sa.String),
        sa.Column("email", sa.String),
        sa.Column("preview", sa.String, nullable=False),
        sa.Column("flagged", sa.Boolean, nullable=False),
        sa.Column("waiting_since", MOMENT),
        sa.Column("created", MOMENT, nullable=False),
        sa.Column("updated", MOMENT, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_conversations"),
    )
    op.create_index("ix_conversations_status_updated", "conversations", ["status", "updated"])
    op.create_table(
        "order_claims",
        sa.Column("store", sa.String, nullable=False),
        sa.Column("subject", sa.String, nullable=False),
        sa.Column("conversation", sa.String, nullable=False),
        sa.Column("call_key", sa.String, nullable=False),
        sa.Column("taken", MOMENT, nullable=False),
        sa.PrimaryKeyConstraint("store", "subject", name="pk_order_claims"),
    )
    op.create_index("ix_order_claims_conversation", "order_claims", ["conversation"])
    op.create_table(
        "leases",
        sa.Column("conversation", sa.String, nullable=False),
        sa.Column("store", sa.String, nullable=False),
        sa.Column("holder", sa.String, nullable=False),
        sa.Column("expires", MOMENT, nullable=False),
        sa.Column("in_call", sa.Boolean, nullable=False),
        sa.Column("takeovers", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("conversation", name="pk_leases"),
    )
    op.create_table(
        "staff",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("email", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("password_hash", sa.String, nullable=False),
        sa.Column("created", MOMENT, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_staff"),
        sa.UniqueConstraint("email", name="uq_staff_email"),
    )
    op.create_table(
        "logins",
        sa.Column("token_hash", sa.String, nullable=False),
        sa.Column("staff_id", sa.Integer, nullable=False),
        sa.Column("csrf", sa.String, nullable=False),
        sa.Column("created", MOMENT, nullable=False),
        sa.Column("expires", MOMENT, nullable=False),
        sa.PrimaryKeyConstraint("token_hash", name="pk_logins"),
        sa.ForeignKeyConstraint(
            ["staff_id"], ["staff.id"], name="fk_logins_staff_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_logins_staff_id", "logins", ["staff_id"])
