"""Everything that changes what styling keeps."""
