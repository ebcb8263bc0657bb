"""Everything that reads stores, wishes and product pages."""
