"""What every part stands on: settings, the database, errors, operations and jobs."""
