"""The part of the access predicate that depends on the user alone"""

from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.execute("""
        CREATE FUNCTION granted_records(person integer, roles text[]) RETURNS integer[]
        LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
        BEGIN
            RETURN ARRAY(
                SELECT id FROM records WHERE owner_id = person AND kind = 'project'
                UNION ALL
                SELECT record_id FROM shares WHERE user_id = person AND role = ANY (roles)
                UNION ALL
                SELECT record_id FROM shares JOIN group_members AS member USING (group_id)
                WHERE member.user_id = person AND role = ANY (roles)
            );
        END $$
    """)
