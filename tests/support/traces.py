"""Searching the whole database, whichever app a table belongs to."""

from django.db import connection


def tables_holding(*texts):
    found = []
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            content = repr(cursor.fetchall()).lower()
            found += [table] * any(text.lower() in content for text in texts)
    return found
