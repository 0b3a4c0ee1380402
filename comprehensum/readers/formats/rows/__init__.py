"""What tables, workbooks and JSON lines share: the way from rows to documents."""
