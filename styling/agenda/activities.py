"""What the days of a trip are for."""

from wardrobe.vocabulary.terms import Occasion, Term


class Activity(Term):
    """What a day of a trip can hold, as they tend to come in a day. Each names a situation."""

    GYM = "gym"
    WORK = "work"
    HIKE = "hike"
    SKIING = "skiing"
    BEACH = "beach"
    CASUAL = "casual"
    WEDDING = "wedding"
    DINNER = "dinner"
    FORMAL = "formal"

    @property
    def occasion(self) -> Occasion:
        usual = Occasion.FORMAL if self == Activity.WEDDING else Occasion.CASUAL
        return Occasion.recognize(self) or usual
