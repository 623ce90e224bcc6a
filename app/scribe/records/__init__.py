"""What every record has: access, versions, tags, links, trash and search."""
