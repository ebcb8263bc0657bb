"""The wording of weather-rules."""

from styling.engine.verdict import Pack, Source

PACK = Pack(
    id="weather-rules",
    title="Weather",
    introduction="The felt temperature over the hours that matter decides warmth and layers. "
    "Rain and wind adjust them.",
    rests_on="Physics, then judgement. That wind and humidity change how a temperature feels, and "
    "that colder air calls for more insulation, is established. The thresholds in degrees and the "
    "warmth given to each kind are Wearly's own rules of thumb, and were not measured on people.",
    sources=(
        Source(
            title="apparent_temperature (MetPy documentation)",
            url="https://unidata.github.io/MetPy/latest/api/generated/metpy.calc.apparent_temperature.html",
            supports="One way to work out a felt temperature, from wind chill or the heat index. "
            "Wearly takes its figure from the forecast.",
        ),
        Source(
            title="calcIREQ (documentation of the R package comf)",
            url="https://search.r-project.org/CRAN/refmans/comf/html/calcIREQ.html",
            supports="The insulation that a person needs depends on temperature, wind, humidity "
            "and activity. Wearly does not run this calculation.",
        ),
        Source(
            title="The Layering Method (Tierra)",
            url="https://support.tierra.com/hc/en-gb/articles/22445458162834-The-Layering-Method",
            supports="An outdoor clothing maker's advice that several thin layers adapt better "
            "than one thick one. It is experience, and no study.",
        ),
    ),
)

LAYER_ADVICE = PACK.define(
    1,
    "Layer advice",
    "Below 32°F (0°C) a heavy coat, scarf and gloves; below 45°F (7°C) a warm coat; below 58°F "
    "(14°C) a jacket or coat; below 70°F (21°C) light layers.",
)
RAIN = PACK.define(
    2,
    "Rain",
    "Rain is possible above a 25% chance and likely above 50%. When it is likely, waterproof "
    "coats and shoes move up, and suede and sandals move down. From 75°F (24°C) an umbrella does "
    "the coat's job.",
)
WIND = PACK.define(
    3,
    "Wind",
    "Wind above 20 mph (32 km/h) gets a mention, and above 25 mph (40 km/h) the umbrella stays in.",
)
OUTERWEAR = PACK.define(
    4,
    "Outerwear",
    "Below 60°F (16°C), away from home, the outfit gets outerwear that suits the day. If you have "
    "none, that is a gap, and another warm coat is mentioned for the journey. A blazer is enough "
    "only from 50°F (10°C).",
)
SEASON = PACK.define(
    5,
    "The season follows the temperature",
    "Below 40°F (4°C) counts as winter, below 58°F (14°C) as autumn, below 75°F (24°C) as spring "
    "and the rest as summer, whatever the calendar says.",
)
ESTIMATE = PACK.define(
    6,
    "Without a forecast",
    "Wearly estimates the temperature from your latitude and the time of year, and says so. With "
    "no place known it assumes a mild day and lets you pick the weather.",
)
WARMTH = PACK.define(
    7,
    "Warmth that fits the day",
    "Each piece's warmth is compared with how the day feels, and a mid layer joins when it helps. "
    "Shorts and sandals stay in when it is cold, except for the gym. Linen is for heat, and "
    "velvet, tweed and corduroy are not. You can say that you run hot or cold, or that it is cold "
    "indoors.",
)
