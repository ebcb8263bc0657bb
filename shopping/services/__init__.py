"""Everything that changes a store or a wish."""
