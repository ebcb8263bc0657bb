"""The scale that all points share."""

# Outfits this close to the best are about equally good, and freshness chooses among them.
MARGIN = 10
# What a piece loses for being clearly wrong for the occasion or the weather.
MISFIT = -20
# Too far behind to be chosen for freshness, yet better than repeating an outfit.
LAST_RESORT = -MARGIN - 4
# An outfit may fall this far behind to avoid a repeat: anything short of a misfit.
VARIETY_MARGIN = -MISFIT - 1
# After a rejection, the other pieces stay until the outfit falls this far behind.
STAYING_MARGIN = 30
# Colour, profile and taste together span less than one misfit.
PERSONAL_FLOOR = -14
PERSONAL_CEILING = 5
# For what nobody would wear, such as a sweater over a sweater.
NEVER = -100
